"""Compares somebody named in a report or an imported file with a player of the register."""

from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from functools import cached_property
from typing import Protocol

from players.models import Player
from players.search.names import likeness, read_name, within_one_typo

SIMILAR = 0.72  # the least likeness of a misspelt, cut-off or abbreviated name


class Comparable(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def sex(self) -> str | None: ...
    @property
    def birth_date(self) -> date | None: ...
    @property
    def birth_year(self) -> int | None: ...


class Birth(IntEnum):
    """How well two births agree. A higher value is better evidence."""

    DIFFERS = -1
    UNKNOWN = 0
    SAME_YEAR = 1
    SAME_DAY = 2


def exact_birthday(person: Comparable) -> tuple[int, ...] | None:
    """Programs write 1 January for a bare year, and people swap day and month."""
    born = person.birth_date
    if not born or born.month == born.day == 1:
        return None
    return born.year, min(born.month, born.day), max(born.month, born.day)


def compare_births(one: Comparable, other: Comparable) -> Birth:
    if (ours := exact_birthday(one)) and (theirs := exact_birthday(other)):
        return Birth.SAME_DAY if ours == theirs else Birth.DIFFERS
    if one.birth_year and other.birth_year:
        return Birth.SAME_YEAR if one.birth_year == other.birth_year else Birth.DIFFERS
    return Birth.UNKNOWN


@dataclass
class Comparison:
    entry: Comparable
    player: Player
    is_remembered: bool = False  # the entry's name is one of the player's spellings

    @cached_property
    def likeness(self) -> float:
        written = read_name(self.entry.name)
        known = [read_name(name) for name in self.player.names]
        found = [likeness(written, name) for name in known]
        if self.birth >= Birth.SAME_YEAR:  # The register's may be the short form: Max for Maximilian.
            found += [min(SIMILAR, likeness(name, written)) for name in known]
        return max(found)

    @property
    def is_one_typo_away(self) -> bool:
        written = read_name(self.entry.name)
        return any(within_one_typo(written, read_name(name)) for name in self.player.names)

    @property
    def has_the_name(self) -> bool:
        return self.likeness == 1 or self.is_remembered

    @cached_property
    def birth(self) -> Birth:
        return compare_births(self.entry, self.player)

    @property
    def may_have_married(self) -> bool:
        """Whether the date of birth and the first name agree, whatever the surname."""
        first_name = set(read_name(self.player.first_name).words)
        return (
            self.birth == Birth.SAME_DAY
            and bool(first_name)
            and first_name <= set(read_name(self.entry.name).words)
        )

    @property
    def other_sex(self) -> bool:
        return bool(self.entry.sex and self.player.sex and self.entry.sex != self.player.sex)
