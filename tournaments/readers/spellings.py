"""Scores, results, numbers and players as tables spell them."""

import re
from collections.abc import Mapping
from datetime import date
from functools import lru_cache

from federation.files.dates import readings
from tournaments.readers.chess_titles import fide_title
from tournaments.readers.ids import bare_id
from tournaments.readers.pairings import PAIRED
from tournaments.readers.report import Player

Side = dict[str, str]  # one player's values in one game, keyed by the meanings in `tables.headings`

FIRST_BIRTH_YEAR = 1900  # programs write earlier years for "unknown"

_SIGNS = str.maketrans("‐‑‒–—−⁄", "------/")
_HALF = re.compile(r"½|1/2|0?[.,]50?(?!\d)")
_RATING = re.compile(r"[(\[*]?(?P<thousands>\d?)[., '’]?(?P<rest>\d{3})(?:\D.*)?")
_SCORE = r"[10=+-]"
_RESULT_WORDS = {"": "*", "*": "*", "-": "*", "=": "1/2-1/2", "draw": "1/2-1/2", "remis": "1/2-1/2"}
_RESULT_WORDS |= {"patta": "1/2-1/2", "مساوی": "1/2-1/2"}
# A "time forfeit" was played.
UNPLAYED = re.compile(
    r"unplayed|not played|nicht gespielt|non giocata"
    r"|(?<!time )forfeit(?!s? on time)|default|no.?show|walk.?over|\bw/o\b|kampflos|nicht angetreten"
    r"|nicht erschienen|absent|assente|forfait|a tavolino|عدم حضور"
)
_FORFEITS = {"1-0": "+-", "0-1": "-+"}
SEXES = {"m": "m", "w": "f", "f": "f"}


@lru_cache(1000)
def signs(text: str) -> str:
    """Normalise a score: lower case, = for any half, and + and - for forfeits."""
    text = re.sub(r"(?<=[01])[.,]0+(?!\d)", "", text.lower().translate(_SIGNS).lstrip("'"))
    return re.sub(r"0[fk]\b", "-", re.sub(r"1[fk]\b", "+", _HALF.sub("=", text))).strip()


@lru_cache(1000)
def result(text: str) -> str | None:
    """Return a key of PAIRED_RESULTS, or None if the text is not a result."""
    text = text.lower().translate(_SIGNS).replace(" ", "")
    if found := re.fullmatch(r"(?P<white>[10])f?[-:](?P<black>[10])\(?(?:ff?|kl?|forfeit|def)\.?\)?", text):
        text = (found["white"] + found["black"]).replace("1", "+").replace("0", "-")
    text = signs(text)
    found = re.fullmatch(rf"({_SCORE})[-:/]({_SCORE})", text) or re.fullmatch(r"([-+=])([-+=])", text)
    if not found:
        return _RESULT_WORDS.get(text)
    white, black = found.groups()
    return PAIRED.get((white, black))


def as_forfeit(text: str) -> str:
    """The result of a game that is said not to have been played."""
    return "--" if text == "0-0" else _FORFEITS.get(result(text) or "", text)


def whole_number(text: str) -> int | None:
    found = re.fullmatch(r"(?P<digits>\d{1,6})(?:[.,]0*)?", text)
    return int(found["digits"]) if found else None


def birth(text: str) -> tuple[int | None, date | None]:
    """The year of birth, and the day if the text can mean only one."""
    text = re.sub(r"^([12])[., '’](\d{3})$", r"\1\2", text)  # a year in a column formatted as numbers
    written = re.search(r"(?<!\d)\d{4}(?!\d)", text)
    days = readings(text) if written or text.strip().isdecimal() else ()
    year = days[0].year if days else int(written.group()) if written else 0
    if year < FIRST_BIRTH_YEAR:
        return None, None
    return year, days[0] if len(days) == 1 else None


def half_points(text: str) -> int | None:
    found = re.fullmatch(r"(?P<whole>\d{1,3}|(?=½))(?:[.,]0+|(?P<half> ?½|[.,]50*))?", text)
    return int(found["whole"] or 0) * 2 + bool(found["half"]) if found else None


def player(number: int, values: Mapping[str, str]) -> Player:
    """Build a player from a row's values, which are keyed by the meanings of their headings."""
    sex = SEXES.get(values.get("sex", "")[:1].lower(), "")
    birth_year, birth_date = birth(values.get("birth_date") or values.get("birth_year", ""))
    return Player(
        number,
        name(values),
        # A guest's FIDE rating comes first (S5.1.1).
        rating=_rating(values.get("fide_rating", "")) or _rating(values.get("rating", "")),
        federation=values.get("federation", "").upper()[:3],
        fide_id=bare_id(values.get("fide_id", "")),
        national_id=bare_id(values.get("national_id", "")),
        sex=sex,
        birth_year=birth_year,
        birth_date=birth_date,
        title=fide_title(values.get("title", ""), sex),
        half_points=half_points(values.get("points", "")),
    )


def is_no_rating(text: str) -> bool:
    return not _RATING.fullmatch(text)


def _rating(text: str) -> int | None:
    found = _RATING.fullmatch(text)
    return int(found["thousands"] + found["rest"]) or None if found else None


def name(values: Mapping[str, str]) -> str:
    parts = (values.get(meaning, "") for meaning in ("surname", "name", "given"))
    return re.sub(r" \((?:W|w)\)$| \*\)$", "", ", ".join(filter(None, parts)))


def plain_name(text: str) -> str:
    return " ".join(text.casefold().replace(",", " ").split())
