from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList, User
from players.models import Player
from ratings.models.periods import Edition
from tournaments.models import Event, Report


class Correction(models.Model):
    """A change to the facts behind a released list. It is pending until its months have been replayed."""

    class Kind(models.TextChoices):
        REPORT = "report", _("An event's report was corrected")
        WITHDRAWAL = "withdrawal", _("An event was withdrawn")
        MISSED = "missed", _("An event was put into the month that it belonged to")
        OPENING = "opening", _("An opening rating was corrected")
        ADDED = "added", _("Players were added to the opening list")
        IMPORT = "import", _("The opening list was brought up to date from the register")
        MERGE = "merge", _("Two entries of one player were merged")
        UNMERGE = "unmerge", _("A merge of two players was undone")
        ADOPTION = "adoption", _("A recognised rating was adopted after the list came out")
        READOPTION = "readoption", _("An adopted rating was corrected")
        K = "k", _("A player's K was corrected")
        BROUGHT = "brought", _("Newcomers' games from before the opening list were corrected")

    rating_list = models.ForeignKey(
        RatingList, models.PROTECT, related_name="corrections", verbose_name=_("rating list")
    )
    month = models.DateField(_("first list affected"))
    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    event = models.ForeignKey(
        Event, models.PROTECT, null=True, related_name="corrections", verbose_name=_("event")
    )
    reason = models.TextField(_("reason"))  # never public: it may name people
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name=_("who"))
    made_at = models.DateTimeField(_("when"), default=timezone.now)
    pending = models.BooleanField(_("pending"), default=True)
    editions = models.ManyToManyField(Edition, related_name="corrections")
    # Reports on other lists, in which somebody started from a rating that this correction has changed.
    left_behind = models.ManyToManyField(Report, related_name="outdated_by")

    PERSONAL = ("reason",)

    class Meta:
        verbose_name = _("correction")
        verbose_name_plural = _("corrections")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.event}" if self.event else self.get_kind_display()


class Revision(models.Model):
    """A player's rating that a new edition changed."""

    edition = models.ForeignKey(Edition, models.CASCADE, db_constraint=False, related_name="revisions")
    player = models.ForeignKey(Player, models.PROTECT, db_constraint=False, related_name="revisions")
    before = models.SmallIntegerField(null=True)
    after = models.SmallIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.player_id}: {self.before} → {self.after}"


class Merge(models.Model):
    """What merging a duplicate did, so that it can be undone. Undoing deletes the row."""

    duplicate = models.OneToOneField(Player, models.PROTECT, related_name="+")
    kept = models.ForeignKey(Player, models.PROTECT, related_name="merges")
    filled = models.JSONField(default=list)  # the kept player's blank fields that the duplicate filled
    memberships = models.JSONField(default=list)  # the memberships that moved to the kept player
    swapped = models.JSONField(default=list)  # the lists on which the duplicate's opening rating moved over
    withheld = models.JSONField(default=list)  # those of the two who were withheld before

    def __str__(self) -> str:
        return f"{self.duplicate_id} → {self.kept_id}"
