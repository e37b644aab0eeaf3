"""What speaks for and against a line of a report being a certain player."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from players.models import Player
from players.names import likeness, read_name, within_a_slip
from players.search import plain_id
from tournaments import readers
from tournaments.models import Participant

Entry = readers.Player | Participant

SIMILAR = 0.72  # the least likeness of a misspelt, cut-off or abbreviated name
# A file's rating may be stale or on another scale, so only a wide gap counts against anybody.
FAR_RATING, OTHER_CLASS = 200, 700


def ids_of(entry: Entry) -> set[str]:
    return {plain_id(entry.national_id), plain_id(entry.fide_id)} - {""}


@dataclass
class Candidate:
    entry: Entry
    player: Player
    ratings: Sequence[int]  # today's, on every list
    holds_id: bool
    is_remembered: bool

    @cached_property
    def likeness(self) -> float:
        written = read_name(self.entry.name)
        return max(likeness(written, read_name(name)) for name in self.player.names)

    @property
    def is_a_slip_away(self) -> bool:
        written = read_name(self.entry.name)
        return any(within_a_slip(written, read_name(name)) for name in self.player.names)

    @property
    def has_the_name(self) -> bool:
        return self.likeness == 1 or self.is_remembered

    @cached_property
    def birth(self) -> int:
        """2 for the same day, 1 for the same year, 0 if unknown, -1 if they differ."""
        ours, theirs = self.entry.birth_date, self.player.birth_date
        # Programs write 1 January for a bare year, and people swap day and month.
        if ours and theirs and (1, 1) not in ((ours.month, ours.day), (theirs.month, theirs.day)):
            same = ours.year == theirs.year and {ours.month, ours.day} == {theirs.month, theirs.day}
            return 2 if same else -1
        if self.entry.birth_year and self.player.birth_year:
            return 1 if self.entry.birth_year == self.player.birth_year else -1
        return 0

    @cached_property
    def gap(self) -> int | None:
        written = self.entry.rating
        return min(abs(written - rating) for rating in self.ratings) if written and self.ratings else None

    @property
    def other_sex(self) -> bool:
        return bool(self.entry.sex and self.player.sex and self.entry.sex != self.player.sex)

    @cached_property
    def support(self) -> float:
        """All but name and id."""
        by_rating = 0.0 if self.gap is None else max(-2.0, 2 - self.gap / 100)
        if self.entry.rating and not self.ratings:
            by_rating = -1.5
        return {2: 6, 1: 3, 0: 0, -1: -4}[self.birth] + by_rating - 1.5 * self.other_sex

    @property
    def score(self) -> float:
        by_name = max(self.likeness, 0.99 * self.is_remembered)
        by_id = (5 if by_name >= SIMILAR else 2) * self.holds_id
        both_unrated = not self.entry.rating and not self.ratings
        return 20 * by_name + by_id + self.support + both_unrated / 2 - bool(self.player.died_on)
