"""What the moves of a PGN game say about its result. They are counted, never played through."""

import re
from itertools import islice
from typing import NamedTuple

from federation.rulebooks.results import PLAYED, RESULTS
from tournaments.readers import spellings
from tournaments.readers.report import FIRST_MOVE_ONLY, OTHER_ENDING, Doubt

_COMMENT = re.compile(r"\{[^{}]*\}|;.*|^%.*", re.MULTILINE)
_HALF = r"(?:1/2|½|0?[.,]5)"
_ENDING = re.compile(rf"(?<![\w/-])(?:1 ?[-–:] ?0|0 ?[-–:] ?1|{_HALF} ?[-–:] ?{_HALF})(?![\w/-])|\*")
_NO_ENDING = ("0-0", "-")  # castling, and a dash
MAX_ENDING_LENGTH = 20
_MOVE = re.compile(r"(?:[a-h][1-8]|[O0]-[O0])[^\s.]*")


class Moves(NamedTuple):
    number: int  # of both sides together, up to 2
    ending: str | None  # the result after the last move


def read_moves(text: str) -> Moves:
    main_line = _without_variations(_COMMENT.sub(" ", text))
    ending = _ENDING.search(main_line)
    moves = _MOVE.finditer(main_line[: ending.start()] if ending else main_line)
    # Other spellings, such as -/+, also judge a position. So they count only as the last word.
    written = ending.group() if ending else "".join(main_line.split()[-1:])
    is_ending = written and written not in _NO_ENDING and len(written) < MAX_ENDING_LENGTH
    return Moves(len(list(islice(moves, 2))), spellings.result(written) if is_ending else None)


def _without_variations(text: str) -> str:
    depth, kept = 0, []
    for piece in re.split(r"([()])", text):
        if piece in ("(", ")"):
            depth = depth + 1 if piece == "(" else max(0, depth - 1)
        elif not depth:
            kept.append(piece)
    return " ".join(kept)


def doubt_of(result: str | None, moves: Moves) -> Doubt | None:
    """What speaks against the result that a game's tags give."""
    if result is None:
        return None
    if moves.ending and moves.ending != "*" and RESULTS[moves.ending][:2] != RESULTS[result][:2]:
        return Doubt(OTHER_ENDING, result, moves.ending)
    if moves.number == 1 and RESULTS[result].how == PLAYED:
        # A game counts only once both players have moved.
        return Doubt(FIRST_MOVE_ONLY, result, spellings.as_forfeit(result) if "/" not in result else "D-D")
    return None
