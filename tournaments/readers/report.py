"""What every reader yields: one event's results as plain values."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext

from federation.files.faults import first_faults
from federation.rulebooks.text import gettext_noop

# Why a game's result is in doubt. A stored report has these keys.
FIRST_MOVE_ONLY, OTHER_ENDING, TWO_TAGS = "first_move_only", "other_ending", "two_tags"
DOUBTS = {
    FIRST_MOVE_ONLY: gettext_noop(
        "%(game)s ends after White's first move, which usually means that Black did not come. "
        "Choose its result: “%(one)s” if both players moved, or else “%(other)s”."
    ),
    OTHER_ENDING: gettext_noop(
        "%(game)s has “%(one)s” in its Result tag, but “%(other)s” after its moves. Choose its result."
    ),
    TWO_TAGS: gettext_noop("%(game)s has two Result tags: “%(one)s” and “%(other)s”. Choose its result."),
}


@dataclass(slots=True)
class Player:
    number: int
    name: str
    rating: int | None = None
    federation: str = ""
    fide_id: str = ""  # as written: this column often holds national ids
    national_id: str = ""
    sex: str = ""  # "m", "f" or unknown
    title: str = ""
    birth_year: int | None = None
    birth_date: date | None = None
    half_points: int | None = None  # the file's own points column
    teams: list[str] = field(default_factory=list)


class Game(NamedTuple):
    """One pairing. Without known colours, white is merely the first-named player."""

    round: int | None
    white: int
    black: int
    result: str  # a key of PAIRED_RESULTS
    colours_known: bool = True


class Doubt(NamedTuple):
    """The two results that a file gives for one game. The game is unfinished until the arbiter chooses."""

    cause: str  # a key of DOUBTS
    one: str
    other: str


class Bye(NamedTuple):
    """A round that a player spent without a named opponent."""

    round: int | None
    player: int
    result: str  # a key of UNPAIRED_RESULTS


@dataclass(slots=True)
class Report:
    players: list[Player]
    games: list[Game]
    byes: list[Bye] = field(default_factory=list)
    name: str = ""
    city: str = ""
    federation: str = ""
    # These two hold every date that the written day can mean: none if missing, two if ambiguous.
    first_day: tuple[date, ...] = ()
    last_day: tuple[date, ...] = ()
    # The first and last day under each order of a date's parts that fits, such as "dmy".
    days_by_order: dict[str, tuple[date, date]] = field(default_factory=dict, compare=False)
    round_days: dict[int, date] = field(default_factory=dict)
    game_days: dict[int, date] = field(default_factory=dict)  # of games with no round, by their index
    doubts: dict[int, Doubt] = field(default_factory=dict)  # by a game's index
    kind: str = ""  # "swiss", "round_robin", "match", "team" or unknown
    kind_stated: bool = False  # False where the kind is only the default for such a file
    is_grid: bool = False  # a round-robin grid, with no rounds
    rounds: int = 0  # as scheduled if the file says so, else as reported
    rounds_stated: bool = field(default=False, compare=False)
    clock: str = ""  # for parse_clock: record 222 with its units spelled out, else as written
    other_clocks: list[str] = field(default_factory=list)  # where the header gives several
    chief_arbiter: str = ""
    deputy_arbiters: list[str] = field(default_factory=list)
    unfit_rounds: list[int] = field(default_factory=list)  # dated outside the event, so left undated
    # The file's words about its event. They may name children, so only what they imply is stored.
    titles: list[str] = field(default_factory=list, compare=False)
    events: int = field(default=1, compare=False)  # how many events its games name
    warnings: list[str] = field(default_factory=list)


class Fault(NamedTuple):
    line: int | None
    cause: str

    def __str__(self) -> str:
        if self.line is None:
            return self.cause
        return gettext("Line %(line)s: %(cause)s") % {"line": self.line, "cause": self.cause}


class UnreadableError(Exception):
    """The file is not a report, or contradicts itself. Carries every fault found."""

    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(faults)
        self.faults = sorted(faults, key=lambda fault: fault.line or 0)

    @property
    def causes(self) -> list[str]:
        return first_faults(self.faults)

    def __str__(self) -> str:
        return "\n".join(self.causes)


def unreadable(cause: str, line: int | None = None) -> UnreadableError:
    return UnreadableError([Fault(line, cause)])
