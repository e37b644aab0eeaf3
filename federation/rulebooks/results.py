"""The words for a game's result, shared by the readers, the database and the calculation."""

from typing import NamedTuple

PLAYED = "played"
FORFEIT = "forfeit"
NO_MOVE = "no_move"
BYE = "bye"
UNFINISHED = "unfinished"


class Result(NamedTuple):
    """Each side's score in half points, and how it came about."""

    white: int
    black: int
    how: str


PAIRED_RESULTS = {
    "1-0": Result(2, 0, PLAYED),
    "0-1": Result(0, 2, PLAYED),
    "1/2-1/2": Result(1, 1, PLAYED),
    # An arbiter can award less than the whole point.
    "1/2-0": Result(1, 0, PLAYED),
    "0-1/2": Result(0, 1, PLAYED),
    "0-0": Result(0, 0, PLAYED),
    "+-": Result(2, 0, FORFEIT),
    "-+": Result(0, 2, FORFEIT),
    "--": Result(0, 0, FORFEIT),
    "W-L": Result(2, 0, NO_MOVE),
    "L-W": Result(0, 2, NO_MOVE),
    "D-D": Result(1, 1, NO_MOVE),
    "D-L": Result(1, 0, NO_MOVE),
    "L-D": Result(0, 1, NO_MOVE),
    "L-L": Result(0, 0, NO_MOVE),
    "*": Result(0, 0, UNFINISHED),
}
SHORT_OF_A_POINT = ("1/2-0", "0-1/2", "0-0")

# A round without a named opponent. The player is stored as White.
UNPAIRED_RESULTS = {
    "bye-1": Result(2, 0, BYE),
    "bye-1/2": Result(1, 0, BYE),
    "bye-0": Result(0, 0, BYE),
    "+": Result(2, 0, FORFEIT),
    "-": Result(0, 0, FORFEIT),
}

RESULTS = PAIRED_RESULTS | UNPAIRED_RESULTS
