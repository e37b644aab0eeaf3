import secrets
from datetime import date, timedelta

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.acts import ActError
from federation.models import RatingList, User
from players.models import Player
from ratings.models.periods import Edition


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

    TEXTS = ("written_for", "text", "missing", "reasons", "appeal", "board_reasons")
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
        return f"{self.get_kind_display()} ({self.pk})"

    @property
    def is_late(self) -> bool:
        return self.last_day is not None and self.filed_on > self.last_day

    @property
    def is_upheld(self) -> bool:
        return self.state in (self.State.UPHELD, self.State.APPEAL_UPHELD)

    @property
    def has_register_address(self) -> bool:
        return bool(self.email and self.player and self.email.casefold() == self.player.email.casefold())

    @property
    def known_player(self) -> Player:
        if self.player is None:
            raise ActError(gettext("Say first whom it is about."))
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
