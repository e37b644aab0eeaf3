from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList, User
from federation.rulebooks import terms
from federation.rulebooks.clock import Clock
from players.models import Club


class Kind(models.TextChoices):
    SWISS = terms.SWISS, _("Swiss")
    ROUND_ROBIN = terms.ROUND_ROBIN, _("Round robin")
    MATCH = terms.MATCH, _("Match")
    TEAM = terms.TEAM, _("Team event")


class Particulars(models.Model):
    """What a registration plans, and a report states as played."""

    PARTICULARS = ("first_day", "last_day", "kind", "rounds", "clock")

    name = models.CharField(_("name"), max_length=160)
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))
    kind = models.CharField(_("kind of event"), max_length=12, choices=Kind)
    rounds = models.PositiveSmallIntegerField(_("rounds"))
    clock = models.CharField(_("clock"), max_length=120, blank=True)  # Clock's code; blank only in an archive

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def parsed_clock(self) -> Clock | None:
        return Clock.from_code(self.clock) if self.clock else None


class Event(Particulars):
    """A tournament, match or league, as registered for one list."""

    class State(models.TextChoices):
        REGISTERED = "registered", _("Registered")
        CANCELLED = "cancelled", _("Cancelled")
        REFUSED = "refused", _("Refused")

    rating_list = models.ForeignKey(
        RatingList, models.PROTECT, related_name="events", verbose_name=_("rating list")
    )
    state = models.CharField(_("state"), max_length=12, choices=State, default=State.REGISTERED)
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, blank=True, related_name="events", verbose_name=_("club")
    )
    city = models.CharField(_("town"), max_length=80, blank=True)
    chief_arbiter = models.CharField(_("chief arbiter"), max_length=120, blank=True)
    registered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    registered_on = models.DateField(_("registered on"))

    PERSONAL = ("chief_arbiter",)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        ordering = ["-first_day", "-pk"]
        constraints = [
            models.CheckConstraint(condition=Q(first_day__lte=F("last_day")), name="event_days_in_order"),
            models.UniqueConstraint(
                Lower("name"),
                "first_day",
                "rating_list",
                condition=~Q(state="cancelled"),
                name="one_event_of_a_name",
            ),
        ]


class GrantedException(models.Model):
    """The officer admits an event although it fails a named check (S5.2.6, F0.2)."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="exceptions")
    check_name = models.CharField(max_length=30)
    reason = models.TextField(_("reason"))
    by_board = models.BooleanField(_("decided by the board"), default=False)

    PERSONAL = ("reason",)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "check_name"], name="one_exception_a_check")]

    def __str__(self) -> str:
        return self.check_name
