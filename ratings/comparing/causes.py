"""What a difference can be put down to."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum


class Kind(StrEnum):
    EVENT = "event"  # not rated, or rated in another month
    K = "k"
    START_RATING = "start_rating"  # of one player in one event
    START_LIST = "start_list"  # of one event, or of all
    OPENING = "opening"
    RESULT = "result"  # of one game
    ROUNDING = "rounding"
    # The rest are no causes, but what is known where none was found.
    NO_GAMES = "no_games"
    OTHER_GAMES = "other_games"
    ONE_SIDE = "one_side"
    NOT_LISTED = "not_listed"
    UNKNOWN_ID = "unknown_id"
    UNEXPLAINED = "unexplained"


FOUND = {Kind.EVENT, Kind.K, Kind.START_RATING, Kind.START_LIST, Kind.OPENING, Kind.RESULT, Kind.ROUNDING}


@dataclass(frozen=True)
class Cause:
    kind: Kind
    report: int | None = None
    player: int | None = None  # negative for a guest
    # The two Ks, start ratings or months. Of a result, `office` is the game's place in the event.
    office: int | date | None = None
    old: int | date | None = None


@dataclass
class Evidence:
    tested: int = 0  # old figures that the cause bears on directly
    exact: int = 0  # those of them that recomputing gives to the point
    points: int = 0  # by which it moves them, in all
    players: set[int] = field(default_factory=set)  # whose figures those are
    is_contradicted: bool = False  # by the K that an old list prints
    roundings: set[str] = field(default_factory=set)
