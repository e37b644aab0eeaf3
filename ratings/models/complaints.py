import secrets
from datetime import date, timedelta

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.acts import ActError
from federation.models import RatingList, User
from players.models import Player
from ratings.models.periods import Edition, Period


def new_token() -> str:
    return secrets.token_urlsafe(32)


class Complaint(models.Model):
    """A complaint (S10.1) or a request: both are filed, decided and appealed in the same way."""

    class Kind(models.TextChoices):
        CALCULATION = "calculation", _("Complaint about a calculation")
        DECISION = "decision", _("Complaint about a decision")
        ADOPTION = "adoption", _("Request to adopt a recognised rating")
        RESET = "reset", _("Request about an old low rating")
        WITHHOLD = "withhold", _("Request to be withheld from publication")
        ERASE = "erase", _("Request to erase personal data")

    class Sender(models.TextChoices):
        PLAYER = "player", _("The player")
        PARENT = "parent", _("A parent or guardian")
        CLUB = "club", _("The player's club")

    class State(models.TextChoices):
        OPEN = "open", _("With the rating officer")
        UPHELD = "upheld", _("Upheld")
        REJECTED = "rejected", _("Rejected")
        APPEALED = "appealed", _("With the board")
        APPEAL_UPHELD = "appeal_upheld", _("Upheld by the board")
        APPEAL_REJECTED = "appeal_rejected", _("Rejected by the board")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISMISSED = "dismissed", _("Dismissed as not genuine")

    class Outcome(models.TextChoices):
        DUE = "due", _("To be corrected")
        CORRECTED = "corrected", _("Corrected")
        WAIVED = "waived", _("Correction waived")

    ABOUT_PRIVACY = (Kind.WITHHOLD, Kind.ERASE)

    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    state = models.CharField(_("state"), max_length=16, choices=State, default=State.OPEN)
    # For a player who is not published, the sender types whom it is about, and the officer finds them.
    written_for = models.CharField(max_length=120, blank=True)
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="complaints", verbose_name=_("player")
    )
    rating_list = models.ForeignKey(RatingList, models.PROTECT, related_name="+")
    edition = models.ForeignKey(Edition, models.SET_NULL, null=True, related_name="+")  # None for a request
    sender = models.CharField(max_length=8, choices=Sender)
    email = models.EmailField(blank=True)
    language = models.CharField(max_length=8)
    text = models.TextField(blank=True)
    games = models.JSONField(default=list)  # complaints.games.Copy rows, which hold no names
    missing = models.TextField(blank=True)
    rating = models.PositiveSmallIntegerField(null=True)  # the rating that a request asks for
    filed_on = models.DateField(_("filed"))
    last_day = models.DateField(null=True)
    by_post = models.BooleanField(default=False)

    token = models.CharField(max_length=43, unique=True, default=new_token)
    mail_token = models.CharField(max_length=43, unique=True, default=new_token)  # never on a page
    is_confirmed = models.BooleanField(default=False)

    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_on = models.DateField(null=True)
    reasons = models.TextField(blank=True)
    appeal = models.TextField(blank=True)
    appealed_on = models.DateField(null=True)
    board_decided_on = models.DateField(null=True)
    board_reasons = models.TextField(blank=True)

    # Of an upheld complaint. Blank for a request, and for one upheld before outcomes were recorded.
    outcome = models.CharField(_("correction"), max_length=12, choices=Outcome, blank=True)
    settled_on = models.DateField(null=True)
    corrected_month = models.DateField(null=True)  # of the first list that shows the correction
    waiver = models.TextField(blank=True)  # why no correction is made

    TEXTS = ("written_for", "text", "missing", "reasons", "appeal", "board_reasons", "waiver")
    PERSONAL = ("email", "games", *TEXTS)

    class Meta:
        verbose_name = _("complaint or request")
        verbose_name_plural = _("complaints and requests")
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(appealed_on=None) | Q(decided_on__isnull=False), name="appeal_follows_decision"
            )
        ]

    def __str__(self) -> str:
        return str(_("%(kind)s, no. %(number)s") % {"kind": self.get_kind_display(), "number": self.pk})

    @property
    def is_late(self) -> bool:
        return self.last_day is not None and self.filed_on > self.last_day

    @property
    def is_upheld(self) -> bool:
        return self.state in (self.State.UPHELD, self.State.APPEAL_UPHELD)

    @property
    def is_granted_adoption(self) -> bool:
        """Its `rating` is then the adopted one, or None once that is taken back."""
        return self.is_upheld and self.kind == self.Kind.ADOPTION

    @property
    def is_undecided(self) -> bool:
        return self.state in (self.State.OPEN, self.State.APPEALED)

    @property
    def owes_correction(self) -> bool:
        """Whether upholding it called for a correction. An erased player's no longer says what was wrong."""
        return self.is_upheld and self.edition_id is not None and not self.known_player.erased

    @property
    def corrected_period(self) -> Period:
        """It may be unsaved."""
        assert self.corrected_month
        found = self.rating_list.periods.filter(month=self.corrected_month).first()
        return found or Period(rating_list=self.rating_list, month=self.corrected_month)

    @property
    def about(self) -> str:
        """For officials only: the sender may not know the player's name."""
        return self.player.name if self.player else self.written_for

    @property
    def has_register_address(self) -> bool:
        return bool(self.email and self.player and self.email.casefold() == self.player.email.casefold())

    @property
    def known_player(self) -> Player:
        if self.player is None:
            raise ActError(gettext("First choose the player it is about."))
        return self.player

    @property
    def last_day_to_appeal(self) -> date:
        assert self.decided_on
        days = self.rating_list.rules.on(self.decided_on).complaint_appeal_days
        return self.decided_on + timedelta(days=days)


class Scoresheet(models.Model):
    complaint = models.OneToOneField(Complaint, models.CASCADE, related_name="+")
    suffix = models.CharField(max_length=4)
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"scoresheet-{self.complaint_id}.{self.suffix}"
