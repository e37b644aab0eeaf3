"""What the officer and the board decide about an event."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList, User
from federation.rulebooks.findings import Finding
from federation.rulebooks.text import Listed, Message
from tournaments.models.events import Event
from tournaments.models.reports import Game, Report

APPEAL_DAYS = 7  # F0.5


class GrantedException(models.Model):
    """The officer admits an event although it fails one check, with given values (S5.2.6, F0.2)."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="exceptions")
    check_name = models.CharField(max_length=30)
    # The finding's message. Release 0.1.0 stored none: its exceptions name at most the clock.
    text = models.TextField(blank=True)
    figures = models.JSONField(default=dict)
    reason = models.TextField(_("reason"))
    by_board = models.BooleanField(_("decided by the board"), default=False)
    granted_on = models.DateField(null=True)
    withdrawn_on = models.DateField(null=True)
    reports = models.ManyToManyField(Report, related_name="admitted_by")  # the reports approved under it

    PERSONAL = ("reason", "figures")

    def __str__(self) -> str:
        return self.check_name

    @property
    def message(self) -> Message | None:
        return Message(self.text, _read_values(self.figures)) if self.text else None

    @property
    def is_final(self) -> bool:
        return self.reports.approved().exclude(month=None).exists()

    def rewrite_values(self, rewrite: Callable[[str], str]) -> None:
        """Rewrite the texts among the stored values. Erasure needs this, since they may hold names."""

        def rewritten(stored: Any) -> Any:
            if isinstance(stored, list):
                return list(map(rewritten, stored))
            if isinstance(stored, dict):
                return stored | {"figures": each(stored["figures"])} if "figures" in stored else stored
            return rewrite(stored)

        def each(values: dict[str, Any]) -> dict[str, Any]:
            return {name: rewritten(value) for name, value in values.items()}

        self.figures = each(self.figures)

    def covers(self, finding: Finding, clock: str) -> bool:
        if self.withdrawn_on or self.check_name != finding.check:
            return False
        if not self.text:
            return bool(self.figures.get("clock", clock) == clock)
        return bool(self.figures == stored_values(finding.message))


def stored_values(message: Message) -> dict[str, object]:
    """Return the values that the message's text uses, as JSON that does not depend on the language."""
    return {name: _stored(value) for name, value in message.values.items() if f"%({name})s" in message.text}


def _stored(value: object) -> object:
    if isinstance(value, Message):
        return {"text": value.text, "figures": stored_values(value)}
    if isinstance(value, RatingList):
        return value.name
    if isinstance(value, Listed):
        return list(map(_stored, value))
    return {"day": value.isoformat()} if isinstance(value, date) else str(value)


def _read_values(stored: dict[str, Any]) -> dict[str, object]:
    return {name: _read(value) for name, value in stored.items()}


def _read(stored: Any) -> object:
    if isinstance(stored, list):
        return Listed(map(_read, stored))
    if not isinstance(stored, dict):
        return stored
    if "day" in stored:
        return date.fromisoformat(stored["day"])
    return Message(stored["text"], _read_values(stored["figures"]))


class Ruling(models.Model):
    """The officer leaves out a game or, with no game, lets a decided match's late games count (N5.1, 6.2).

    It names the game as one version had it, and holds for every later version.
    """

    event = models.ForeignKey(Event, models.PROTECT, related_name="rulings")
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+")
    reason = models.TextField(_("reason"))
    granted_on = models.DateField()
    withdrawn_on = models.DateField(null=True)

    PERSONAL = ("reason",)

    def __str__(self) -> str:
        if self.game:
            return gettext("%(game)s, left out") % {"game": self.game.in_words()}
        return gettext("The games after the match was decided count")


class Sanction(models.Model):
    """For a late, incomplete or wrong report (S6.1)."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="sanctions")
    board_consulted_on = models.DateField(_("board consulted on"))
    # Blank if the board was consulted and no sanction was imposed.
    text = models.TextField(_("sanction"), blank=True)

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
    # False for a reason from release 0.1.0, which the officer wrote for the organiser alone.
    reason_is_public = models.BooleanField(default=False, db_default=False)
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
