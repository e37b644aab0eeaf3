"""A list's rules over time, and the calendar that follows from them."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from federation.rulebooks import rulebooks
from federation.rulebooks.base import Rulebook
from federation.rulebooks.months import add_months, month_of


class Version(NamedTuple):
    """The rules from the day `since`: a rulebook's code, and the figures that differ from its defaults."""

    since: date
    rulebook: str
    figures: Mapping[str, int] = {}


class Rules:
    def __init__(self, versions: Sequence[Version]) -> None:
        self.versions = sorted(versions, key=lambda version: version.since)
        self._books = [(since, rulebooks()[code](**figures)) for since, code, figures in self.versions]

    @classmethod
    def always(cls, rulebook: str) -> "Rules":
        return cls([Version(date.min, rulebook)])

    def on(self, day: date) -> Rulebook:
        """The rulebook in force on a day. The first version also covers all earlier days.

        An event is rated under the rules in force on its first day.
        """
        for since, book in reversed(self._books):
            if since <= day:
                return book
        _since, first_book = self._books[0]
        return first_book

    def of_list(self, month: date) -> Rulebook:
        """Rounding, floor, K and activity follow the rules on the list's date."""
        return self.on(self.list_date(month))

    def rulebook_for_k(self, day: date) -> Rulebook:
        """The rulebook that sets K for an event that begins on this day: that of the list in force."""
        return self.of_list(self.month_in_force(day))

    def first_list_under(self, version: Version) -> date:
        """The date of the first list that has a version's rules."""
        month = month_of(version.since)
        return self.list_date(month if self.list_date(month) >= version.since else add_months(month, 1))

    def list_date(self, month: date) -> date:
        return self.on(month).list_date(month)

    def closing_day(self, month: date, *, official: bool = False) -> date:
        return self.on(month).closing_day(month, official=official)

    def month_in_force(self, day: date) -> date:
        """The month of the list in force on a day.

        A list is in force from its date, even if released late.
        """
        month = month_of(day)
        return month if self.list_date(month) <= day else add_months(month, -1)

    def month_for(self, last_day: date, *, official: bool = False) -> date:
        """The first list whose closing day is on or after an event's last day."""
        month = month_of(last_day)
        while self.closing_day(month, official=official) < last_day:
            month = add_months(month, 1)
        return month

    def from_day(self, day: date) -> list[Rulebook]:
        """The rules in force on a day, and those resolved for later."""
        return [self.on(day), *(book for since, book in self._books if since > day)]
