"""What the officer and the board decide about an event."""

from datetime import date, timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

from federation.models import User
from tournaments.models.events import Event

APPEAL_DAYS = 7  # F0.5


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


class Sanction(models.Model):
    """For a late, incomplete or wrong report (S6.1)."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="sanctions")
    board_consulted_on = models.DateField(_("board consulted on"))
    text = models.TextField(
        _("sanction"), blank=True
    )  # blank if the board was consulted and none was imposed

    PERSONAL = ("text",)

    def __str__(self) -> str:
        return self.text


class RefusedQuerySet(models.QuerySet["Refused"]):
    def under_appeal(self) -> "RefusedQuerySet":
        return self.filter(upheld=None).exclude(appealed_on=None)


class Refused(models.Model):
    """The officer's refusal of an event, the organiser's appeal, and the board's decision (F0.5)."""

    event = models.OneToOneField(Event, models.PROTECT, related_name="refused")
    reason = models.TextField()
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    on = models.DateField()
    appeal = models.TextField(blank=True)
    appealed_on = models.DateField(null=True)
    upheld = models.BooleanField(null=True)  # whether the appeal succeeded
    decision = models.TextField(blank=True)

    objects = RefusedQuerySet.as_manager()

    PERSONAL = ("reason", "appeal", "decision")

    def __str__(self) -> str:
        return self.reason

    @property
    def last_day_to_appeal(self) -> date:
        return self.on + timedelta(days=APPEAL_DAYS)
