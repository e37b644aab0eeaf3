"""A *period* is one list's month. A *run* is one computation of it, and an *edition* a run as released."""

from datetime import date

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList, User
from federation.web.wording import month_in_words
from players.models import Club, Player
from tournaments.models import Report


class Period(models.Model):
    class HoldCause(models.TextChoices):
        RESTORE = "restore", _("The office was restored from a backup")

    rating_list = models.ForeignKey(
        RatingList, models.PROTECT, related_name="periods", verbose_name=_("rating list")
    )
    month = models.DateField(_("month"))
    on_hold = models.BooleanField(_("on hold"), default=False)
    # Blank for the officer's own hold.
    hold_cause = models.CharField(_("cause of the hold"), max_length=12, choices=HoldCause, blank=True)
    drafted_at = models.DateTimeField(null=True)
    draft = models.JSONField(null=True)  # the monthly job's summary of what the list would be
    # Both are None until the period is released, and again if that release is withdrawn. A correction that
    # changes no row of the list brings a new run, but no new edition.
    run = models.OneToOneField["Run | None"]("Run", models.SET_NULL, null=True, related_name="+")
    edition = models.OneToOneField["Edition | None"]("Edition", models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name = _("rating period")
        verbose_name_plural = _("rating periods")
        ordering = ["-month"]
        constraints = [models.UniqueConstraint(fields=["rating_list", "month"], name="one_period_a_month")]

    def __str__(self) -> str:
        return gettext("%(list)s, %(month)s") % {
            "list": self.rating_list,
            "month": month_in_words(self.month),
        }

    @property
    def list_date(self) -> date:
        return self.rating_list.rules.list_date(self.month)

    @property
    def closing_day(self) -> date:
        return self.rating_list.rules.closing_day(self.month)


class Run(models.Model):
    period = models.ForeignKey(Period, models.CASCADE, related_name="runs")
    inputs = models.TextField()  # release.inputs.Inputs as JSON. A replay reads these, not the register.
    digests = models.JSONField(default=dict)  # see ratings.release.digests
    verified_at = models.DateTimeField(null=True)
    differences = models.JSONField(default=list)  # found by the check after the release

    def __str__(self) -> str:
        return str(self.period)


class NotWithdrawn(models.Manager["Edition"]):
    def get_queryset(self) -> models.QuerySet["Edition"]:
        return super().get_queryset().filter(withdrawn_at=None)


class Edition(models.Model):
    """A withdrawn edition keeps its rows and its number, but only `with_withdrawn` finds it."""

    period = models.ForeignKey(
        Period, models.CASCADE, related_name="editions", verbose_name=_("rating period")
    )
    number = models.PositiveSmallIntegerField(_("edition"))
    run = models.OneToOneField(Run, models.CASCADE, related_name="+")
    released_at = models.DateTimeField(_("released"), default=timezone.now)
    released_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    withdrawn_at = models.DateTimeField(_("withdrawn"), null=True, editable=False)
    ranked = models.PositiveIntegerField(_("active players"))
    listed = models.PositiveIntegerField(_("rated players"))
    # Positions of entries, the most notable first, so that the home page need not search the list.
    gains = models.JSONField(default=list, editable=False)
    newcomers = models.JSONField(default=list, editable=False)
    titled_unrated = models.ManyToManyField(Player, related_name="+", editable=False)  # F7.22
    digests = models.JSONField(default=dict, editable=False)  # see ratings.release.digests

    objects = NotWithdrawn()
    with_withdrawn = models.Manager["Edition"]()

    class Meta:
        verbose_name = _("edition")
        verbose_name_plural = _("editions")
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["period", "number"], name="never_released_twice")]

    def __str__(self) -> str:
        return f"{self.period} ({self.number})"

    @property
    def rating_list(self) -> RatingList:
        return self.period.rating_list

    @property
    def month(self) -> date:
        return self.period.month


# The next two tables are written in bulk. Foreign key constraints would treble the time of a large release.


class Entry(models.Model):
    """A row of an edition. Ids and numbers are frozen; names are joined on display."""

    pk = models.CompositePrimaryKey("edition", "position")
    edition = models.ForeignKey(
        Edition, models.CASCADE, db_constraint=False, db_index=False, related_name="entries"
    )
    position = models.IntegerField()
    rank = models.IntegerField(null=True)  # None for an inactive player
    player = models.ForeignKey(Player, models.PROTECT, db_constraint=False, db_index=False, related_name="+")
    rating = models.SmallIntegerField()
    change = models.SmallIntegerField(null=True)  # None for a first rating
    games = models.SmallIntegerField()
    k = models.SmallIntegerField()
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, db_constraint=False, db_index=False, related_name="+"
    )

    class Meta:
        indexes = [models.Index(fields=["edition", "player"], name="entry_of_player")]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.rating}"


class Calculation(models.Model):
    """One player's lines in one report or, with no report, the notes on their month as a whole."""

    pk = models.CompositePrimaryKey("run", "player", "number")  # The key's index also serves all look-ups.
    run = models.ForeignKey(
        Run, models.CASCADE, db_constraint=False, db_index=False, related_name="calculations"
    )
    player = models.ForeignKey(Player, models.PROTECT, db_constraint=False, db_index=False, related_name="+")
    number = models.IntegerField()  # within the run
    report = models.ForeignKey(
        Report, models.PROTECT, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    rating = models.SmallIntegerField(null=True)
    k = models.SmallIntegerField(null=True)
    games = models.SmallIntegerField()
    change = models.IntegerField()  # in hundredths
    lines = models.TextField()  # JSON, a terms.Line each
    notes = models.TextField(blank=True)  # JSON, a terms.Note each

    def __str__(self) -> str:
        return f"{self.player_id} in {self.report_id}"
