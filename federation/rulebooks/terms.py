"""The vocabulary of the calculation.

A *player* is a number. Scores are in half points; expected scores and changes are in hundredths.
A *standing* is what one list knows of a player. The *start rating* is the one on the list in force on an
event's first day, the *current rating* the one on the list before the one being computed. An opponent's
*value* is their start rating, or their temporary rating in a round robin. A player without a current rating
collects results in a *pool*, unless the rulebook gives them an *entry rating* to begin with.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

from federation.rulebooks.calculation.tables import rating_change

# Kinds of event.
SWISS, ROUND_ROBIN, MATCH, TEAM = "swiss", "round_robin", "match", "team"
# How much of an event a report covers.
WHOLE, PART, ACTIVITY = "whole", "part", "activity"


class PoolEntry(NamedTuple):
    """A newcomer's counted games from one report."""

    report: int
    event: int
    month: date
    games: int
    half_points: int
    total_value: int
    against_rated: int
    temporary: int | None = None


class Standing(NamedTuple):
    rating: int | None = None
    k: int | None = None
    total_games: int = 0
    peak: int | None = None
    last_active: date | None = None  # the month of the last list that counted a game
    pool: tuple[PoolEntry, ...] = ()
    waiting: tuple[PoolEntry, ...] = ()  # scoreless parts of an event still under way
    has_adopted: bool = False


UNRATED = Standing()
# Builds a Standing from a tuple of all its fields, three times as fast. For loops over a whole list.
standing_from: Callable[[tuple[Any, ...]], Standing] = partial(tuple.__new__, Standing)


class EntryRating(NamedTuple):
    rating: int
    origin: str  # a key of the rulebook's `texts`
    age_class: str = ""


class Game(NamedTuple):
    round: int | None
    white: int
    black: int | None  # None in a bye, or a forfeit without a named opponent
    result: str
    colours_known: bool = True
    left_out: bool = False  # by the officer


game_from: Callable[[tuple[Any, ...]], Game] = partial(tuple.__new__, Game)


@dataclass(frozen=True, slots=True)
class PlayedEvent:
    """One approved report, with everything that its calculation needs except the rating lists."""

    report: int
    event: int
    name: str
    first_day: date
    last_day: date
    kind: str
    rounds: int
    minutes: Fraction | None  # None where the officer admitted an unknown clock
    players: Sequence[int]
    games: Sequence[Game]
    scope: str = WHOLE
    elsewhere: bool = False
    equal_clocks: bool = True
    late_games_count: bool = False
    winners: frozenset[int] | None = None  # None: whoever has the most points
    guests: Mapping[int, int | None] = field(default_factory=dict)  # with their recognised ratings
    bystanders: frozenset[int] = frozenset()  # members who are only opponents in an event elsewhere
    adoptions: Mapping[int, int] = field(default_factory=dict)  # ratings that unrated players may adopt
    entry_ratings: Mapping[int, EntryRating] = field(default_factory=dict)  # what each player's age gives
    place: int = 0  # Keeps events with the same days in their original order after one of them is renamed.
    start_list: Mapping[int, Standing] | None = None  # in place of the list in force, to try other figures


class Line(NamedTuple):
    """One game as one player's calculation shows it. `left_out` is empty if it counted."""

    round: int | None
    opponent: int | None
    colour: str
    score: int
    value: int | None
    expected: int | None
    left_out: str

    def change(self, k: int | None) -> int | None:
        """The rating change in hundredths, or None if the game did not count or went to the pool."""
        return None if k is None or self.expected is None else rating_change(k, self.score, self.expected)


# A Line as a bare tuple, which is several times cheaper to make.
RawLine = tuple[int | None, int | None, str, int, int | None, int | None, str]
left_out_of: Callable[[RawLine], str] = itemgetter(Line._fields.index("left_out"))


@dataclass(slots=True)
class Calculation:
    """One player in one report. Without a rating, the games go to the pool."""

    player: int
    report: int
    rating: int | None
    k: int | None
    lines: list[RawLine]
    games: int = 0
    half_points: int = 0
    expected: int = 0
    change: int = 0
    notes: tuple["Note", ...] = ()


# A key of explanations.NOTES, and the values for its text.
Note = tuple[str, dict[str, Any]]


@dataclass(slots=True)
class MonthResult:
    changed: dict[int, Standing] = field(default_factory=dict)
    games: dict[int, int] = field(default_factory=dict)  # as the list prints them
    calculations: list[Calculation] = field(default_factory=list)
    notes: dict[int, list[Note]] = field(default_factory=dict)  # on a player's month as a whole
    # By report and player, those of the events' `entry_ratings` that were used.
    entry_ratings: dict[tuple[int, int], EntryRating] = field(default_factory=dict)

    def note(self, player: int, key: str, **values: Any) -> None:
        self.notes.setdefault(player, []).append((key, values))
