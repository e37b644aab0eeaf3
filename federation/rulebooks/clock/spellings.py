"""The figures in a written time control, in English, German, Italian or Persian."""

import re
import unicodedata
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple


class Unit(IntEnum):
    SECONDS = 1
    MINUTES = 60


class Amount(NamedTuple):
    number: int
    unit: Unit | None
    is_added: bool  # written after a plus


class Wording(NamedTuple):
    moves: list[int]  # of each period that names them
    amounts: list[Amount]  # times and increments, in their order
    increment_from: int | None


_END = r"(?![^\W\dx])"  # no letter follows, but for the x of 100'x40
_HOURS = rf"(?:h|hrs?|hours?|std|stunden?|or[ae]|ساعت){_END}"
_MINUTES = rf"(?:'(?!')|(?:m|mn|mins?|minut(?:e[ns]?|os?|i)|دقیقه){_END})"
_SECONDS = rf"(?:\"|''|(?:s|se[ckg]s?|second[eios]?|sekunden?|spm|ثانیه){_END})"
_MOVES = rf"(?:mm|mvs?|moves?|z|zug|zügen?|zuegen?|moss[ae]|حرکت){_END}"
_PLUS = r"\+|\b(?:plus|inc|incr|increment[oi]?|inkrement|più|zuzüglich|zzgl)(?![^\W\d])"
# Any other word after a bare number may be a unit that we don't know.
_LINKS = r"(?:sd|g|x|then|and|with|for|in|per|each|rest|ko|all|dann|und|für|pro|poi|e|con|و)\b"
_FROM = r"\b(?:from|starting(?: (?:at|on|with))?|ab|dalla|da|از) (?:the |dem )?"
_FROM_MOVE = re.compile(
    rf"{_FROM}(?:{_MOVES} ?(?:no\.? ?)?(\d+)|(\d+)(?:st|\.|a|°)? ?{_MOVES})"
    rf"|{_FROM}(?:(?:first|ersten?m?|prima) {_MOVES}|{_MOVES} (?:one|اول))"
)
_FIGURE = re.compile(
    rf"(?P<plus>{_PLUS})|(?P<number>\d+) ?(?:(?P<moves>{_MOVES})|(?P<minutes>{_MINUTES})"
    rf"|(?P<seconds>{_SECONDS})|(?P<unknown>(?!{_LINKS}|{_PLUS})[^\W\d]))?"
)
_SIGNS = str.maketrans("’‘′´`”“يك٫،\u200c", "'''''\"\"یک., ")


def read_wording(text: str) -> Wording | None:
    """Sort the numbers of a text by their units; None if one cannot be placed."""
    text = unicodedata.normalize("NFKC", text.translate(_SIGNS)).translate(_SIGNS).lower()
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    start = _FROM_MOVE.search(text)
    text = _name_moves(_hours_to_minutes(_FROM_MOVE.sub(" ", text)))
    if re.search(r"\d\.\d|\d ?/ ?\d+ ?/|(?<![\d/+])\d+:00|(?:^|\s)-\d", text):
        return None
    wording = Wording([], [], int(start[1] or start[2] or 1) if start else None)
    is_added = False
    for figure in _FIGURE.finditer(text):
        if figure["unknown"] or (figure["moves"] and not 0 < int(figure["number"]) < 1000):
            return None
        if figure["moves"]:
            wording.moves.append(int(figure["number"]))
        elif figure["number"]:
            unit = Unit.MINUTES if figure["minutes"] else None
            unit = Unit.SECONDS if figure["seconds"] else unit
            wording.amounts.append(Amount(int(figure["number"]), unit, is_added))
        is_added = bool(figure["plus"])
    return wording if wording.amounts else None


def _hours_to_minutes(text: str) -> str:
    def minutes(found: re.Match[str]) -> str:
        total = Fraction(found[1].replace(",", ".")) * 60 + int(found[2] or 0)
        return f"{total} min " if total.denominator == 1 else "0 min "

    text = re.sub(rf"(?<![\d+:])0?([0-2]):([0-5]\d)(?::00)?(?!\d)(?: ?{_HOURS})?", minutes, text)
    and_minutes = rf" ?(?:(?:and|und|e|و) )?(\d\d?)(?!\d| ?(?:/|{_MOVES}|{_SECONDS})) ?{_MINUTES}?"
    return re.sub(rf"(?<!\d)(\d(?:[.,]\d\d?)?) ?{_HOURS}(?:{and_minutes})?", minutes, text)


def _name_moves(text: str) -> str:
    """Spell out which side of a slash is the number of moves: 40/90, 90'/40, 90/40."""

    def name(found: re.Match[str]) -> str:
        left, right = int(found[1]), int(found[2])
        if left == 40 or 10 <= left <= min(right, 60) or found[3]:
            return f"{left} moves {right}{found[3] or ''}"
        return f"{left} min {right} moves" if right == 40 else "0 moves"

    text = re.sub(rf"({_MINUTES}) ?[/x] ?(\d+)(?!\d| ?(?:{_MOVES}|{_SECONDS}))", r"\1 \2 mm ", text)
    return re.sub(rf"(\d+) ?/ ?(\d+)(?!\d| ?{_MOVES})( ?(?:{_MINUTES}|{_SECONDS}))?", name, text)
