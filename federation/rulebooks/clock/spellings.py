"""Reading the numbers and units of a time control written in English, German, Italian or Persian."""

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
    moves: list[int]  # the number of moves of each period that states one
    amounts: list[Amount]  # times and increments, in their order
    increment_from: int | None


_END = r"(?![^\W\dx])"  # no letter follows, except the x of 100'x40
_HOURS = rf"(?:h|hrs?|hours?|std|stunden?|or[ae]|ساعت){_END}"
_MINUTES = rf"(?:'(?!')|(?:m|mn|mins?|minut(?:e[ns]?|os?|i)|دقیقه){_END})"
_SECONDS = rf"(?:\"|''|(?:s|se[ckg]s?|second[eios]?|sekunden?|spm|ثانیه){_END})"
_MOVES = rf"(?:mm|mvs?|moves?|z|zug|zügen?|zuegen?|moss[ae]|حرکت){_END}"
_PLUS = r"\+|\b(?:plus|inc|incr|increment[oi]?|inkrement|più|zuzüglich|zzgl)(?![^\W\d])"
# Words that may follow a number without a unit. Any other word could be a unit that we don't know.
_LINKING_WORDS = r"(?:sd|g|x|then|and|with|for|in|per|each|rest|ko|all|dann|und|für|pro|poi|e|con|و)\b"
_FROM = r"\b(?:from|starting(?: (?:at|on|with))?|ab|dalla|da|از) (?:the |dem )?"
_FROM_MOVE = re.compile(
    rf"{_FROM}(?:{_MOVES} ?(?:no\.? ?)?(?P<cardinal>\d+)|(?P<ordinal>\d+)(?:st|\.|a|°)? ?{_MOVES})"
    rf"|{_FROM}(?:(?:first|ersten?m?|prima) {_MOVES}|{_MOVES} (?:one|اول))"
)
_TOKEN = re.compile(
    rf"(?P<plus>{_PLUS})|(?P<number>\d+) ?(?:(?P<moves>{_MOVES})|(?P<minutes>{_MINUTES})"
    rf"|(?P<seconds>{_SECONDS})|(?P<unknown>(?!{_LINKING_WORDS}|{_PLUS})[^\W\d]))?"
)
_SIGNS = str.maketrans("’‘′´`”“يك٫،\u200c", "'''''\"\"یک., ")


def read_wording(text: str) -> Wording | None:
    """Sort a text's numbers into moves, times and increments. Return None if one is not understood."""
    text = unicodedata.normalize("NFKC", text.translate(_SIGNS)).translate(_SIGNS).lower()
    text = re.sub(r"\d", lambda digit: str(int(digit.group())), text)
    text = re.sub(r"^2 ?[x×] ?(?=\d)", "", text)  # "2 x 15 min" gives each player 15
    start = _FROM_MOVE.search(text)
    text = _name_moves(_hours_to_minutes(_FROM_MOVE.sub(" ", text)))
    if re.search(r"\d\.\d|\d ?/ ?\d+ ?/|(?<![\d/+])\d+:00|(?:^|\s)-\d", text):
        return None
    wording = Wording([], [], int(start["cardinal"] or start["ordinal"] or 1) if start else None)
    is_added = False
    for token in _TOKEN.finditer(text):
        if token["unknown"] or (token["moves"] and not 0 < int(token["number"]) < 1000):
            return None
        if token["moves"]:
            wording.moves.append(int(token["number"]))
        elif token["number"]:
            unit = Unit.MINUTES if token["minutes"] else None
            unit = Unit.SECONDS if token["seconds"] else unit
            wording.amounts.append(Amount(int(token["number"]), unit, is_added))
        is_added = bool(token["plus"])
    return wording if wording.amounts else None


def _hours_to_minutes(text: str) -> str:
    def minutes(found: re.Match[str]) -> str:
        total = Fraction(found["hours"].replace(",", ".")) * 60 + int(found["minutes"] or 0)
        return f"{total} min " if total.denominator == 1 else "0 min "

    text = re.sub(
        rf"(?<![\d+:])0?(?P<hours>[0-2]):(?P<minutes>[0-5]\d)(?::00)?(?!\d)(?: ?{_HOURS})?", minutes, text
    )
    and_minutes = rf" ?(?:(?:and|und|e|و) )?(?P<minutes>\d\d?)(?!\d| ?(?:/|{_MOVES}|{_SECONDS})) ?{_MINUTES}?"
    return re.sub(rf"(?<!\d)(?P<hours>\d(?:[.,]\d\d?)?) ?{_HOURS}(?:{and_minutes})?", minutes, text)


def _name_moves(text: str) -> str:
    """Spell out which side of a slash is the number of moves: 40/90, 90'/40, 90/40."""

    def name(found: re.Match[str]) -> str:
        left, right, unit = int(found["left"]), int(found["right"]), found["unit"] or ""
        if left == 40 or 10 <= left <= min(right, 60) or unit:
            return f"{left} moves {right}{unit}"
        return f"{left} min {right} moves" if right == 40 else "0 moves"

    moves_after_minutes = rf"(?P<unit>{_MINUTES}) ?[/x] ?(?P<moves>\d+)(?!\d| ?(?:{_MOVES}|{_SECONDS}))"
    text = re.sub(moves_after_minutes, r"\g<unit> \g<moves> mm ", text)
    around_slash = rf"(?P<left>\d+) ?/ ?(?P<right>\d+)(?!\d| ?{_MOVES})(?P<unit> ?(?:{_MINUTES}|{_SECONDS}))?"
    return re.sub(around_slash, name, text)
