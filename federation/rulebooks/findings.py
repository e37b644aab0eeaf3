"""The facts that the admission checks get about an event, and the findings that they return."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from federation.rulebooks.clock.controls import Clock
from federation.rulebooks.terms import WHOLE
from federation.rulebooks.text import Message

PASSED, WARNING, FAILED = "passed", "warning", "failed"
ORDINARY = "ordinary"


class Finding(NamedTuple):
    check: str
    outcome: str
    article: str
    message: Message
    remedy: Message | None = None
    excusable: bool = True  # whether the officer's exception can admit the event all the same
    grave: bool = False  # too grave for the blanket exception of a bulk load


class Entrant(NamedTuple):
    rating: int | None  # the start rating
    sex: str = ""


class Arbiter(NamedTuple):
    name: str
    is_licensed: bool  # on every day of the event


class Category(NamedTuple):
    """What a rulebook asks of one category of event."""

    label: str
    mandatory: bool = False  # must be rated; the office asks for the report if none comes
    official: bool = False  # has the later closing day
    article: str = ""  # the article that makes it mandatory
    owes_report: bool = True


class Reported(NamedTuple):
    """The facts that only a report has. For a part, the days in `Facts` are those of the part."""

    event_first_day: date
    event_last_day: date
    scope: str = WHOLE
    has_rounds: bool = True  # False for a grid
    missing_games: int = 0  # a round robin's scheduled pairings that have no result, not even a forfeit
    missing_players: Sequence[str] = ()  # on the entry list, but not in the report
    lone_players: int = 0  # players with only one game, in an event of several rounds
    ratings_shown: bool = True  # False if the file has no rating at all though some players are rated
    start_ratings: Sequence[tuple[int | None, int | None]] = ()  # of the two sides of each played game
    extra_games: int = 0  # in a round robin, beyond the number of times that each pair should meet


@dataclass(frozen=True)
class Facts:
    """An event as registered or, once there is a report, as played."""

    kind: str
    first_day: date
    last_day: date
    rounds: int
    clock: Clock | None  # None only for an archive's file that names none
    today: date = date.min
    category: str = ORDINARY  # a key of the rulebook's `categories`
    is_norm: bool = False
    is_league: bool = False
    elsewhere: bool = False  # announced by members, who report only their own games
    round_days: Sequence[date] = ()  # a day for each round, where known
    # None for an archive's file, whose arbiters the office cannot know.
    arbiters: Sequence[Arbiter] | None = None
    entrants: Sequence[Entrant] = ()  # the entry list or the report's players; empty until there is one
    expected_top_rating: int = 0  # the organiser's guess, until the players are known
    # These three are None for an archive's file, so no deadline applies to it.
    registered_on: date | None = None
    entry_list_on: date | None = None
    sent_on: date | None = None
    is_sent: bool = True  # False for a first draft, which is judged as if it were sent today
    report: Reported | None = None  # None at registration

    @property
    def scope(self) -> str:
        return self.report.scope if self.report else WHOLE

    @property
    def event_first_day(self) -> date:
        """The first day of the whole event, even if these are the facts of a part."""
        return self.report.event_first_day if self.report else self.first_day

    @property
    def event_last_day(self) -> date:
        return self.report.event_last_day if self.report else self.last_day

    @property
    def event_days(self) -> int:
        """The length of the whole event, counting both its first and its last day."""
        return max(1, (self.event_last_day - self.event_first_day).days + 1)

    @property
    def top_rating(self) -> int:
        return max((entrant.rating or 0 for entrant in self.entrants), default=self.expected_top_rating)

    @property
    def rated(self) -> int:
        return sum(entrant.rating is not None for entrant in self.entrants)

    @property
    def cycles(self) -> int:
        """How often the players of a round robin meet."""
        return scheduled_cycles(len(self.entrants), self.rounds)


def scheduled_cycles(players: int, rounds: int) -> int:
    rounds_per_cycle = players if players % 2 else players - 1
    return max(1, rounds // max(1, rounds_per_cycle))
