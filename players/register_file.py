"""A register as a file of rows. No ORM."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from federation.acts import Refusal
from federation.dates import readings_by_order
from federation.decoding import decode

MAX_BYTES = 200 * 2**20
MAX_FAULTS = 50
DAYS = ("birth_date", "last_played")
NATIONAL_ID = r"[A-Za-z0-9][A-Za-z0-9._-]{0,19}"
NO_VALUE = {"-", "–", "—", "n/a", "#n/a", "0000-00-00"}  # how tables say "empty"


@dataclass(slots=True)
class Row:
    """None is a column that the file does not have, or an empty cell: it changes nothing in the register."""

    line: int
    id: str | None = None
    fide_id: str | None = None
    last_name: str = ""
    first_name: str | None = None
    sex: str | None = None
    birth_date: date | None = None
    birth_year: int | None = None
    club: str | None = None
    title: str | None = None
    federation: str | None = None
    rating: int | None = None
    total_games: int | None = None
    peak: int | None = None
    k: int | None = None
    last_played: date | None = None


def read_register(data: bytes, code_page: str, today: date) -> list[Row]:
    """All rows, or a refusal with the faults by line."""
    if len(data) > MAX_BYTES:
        raise Refusal(_("A register may be at most %(size)s MB.") % {"size": MAX_BYTES // 2**20})
    lines = _lines(decode(data, code_page) or "")
    start = next((index for index, (_line, cells) in enumerate(lines) if _is_heading(cells)), None)
    if start is None:
        raise Refusal(_("This file has no heading row with a column last_name or name."))
    headings = [_heading(cell) for cell in lines[start][1]]
    if twice := [name for name in (*_COLUMNS, "name", *DAYS) if headings.count(name) > 1]:
        raise Refusal(_("The heading row has the column %(column)s twice.") % {"column": twice[0]})
    body = lines[start + 1 :]
    records = [(line, dict(zip(headings, map(_cell, cells), strict=False))) for line, cells in body]
    overlong = {line for line, cells in body if any(cells[len(headings) :])}
    days = {
        column: _day_reader([record.get(column, "") for _line, record in records], today) for column in DAYS
    }
    rows, faults = [], []
    seen: dict[tuple[str, str], int] = {}
    for line, record in records:
        row, causes = _row(line, record, days)
        if line in overlong:
            causes = [_("there are more cells than headings; put a text with a comma in quotes")]
        for column in ("id", "fide_id"):
            if (value := getattr(row, column)) and seen.setdefault((column, value), line) != line:
                names = {"column": column, "value": value, "line": seen[column, value]}
                causes.append(_("the %(column)s %(value)s is also on line %(line)s") % names)
        rows.append(row)
        faults += [_("Line %(line)s: %(cause)s.") % {"line": line, "cause": cause} for cause in causes]
    if faults or not rows:
        raise Refusal(*faults[:MAX_FAULTS] or [_("This file has no players.")])
    return rows


def _lines(text: str) -> list[tuple[int, list[str]]]:
    delimiter = max(",;\t|", key=text[:5000].count)
    # The added empty line comes out as a row of its own, unless an open quote swallows it.
    reader = csv.reader(
        io.StringIO(text + "\n\n\n", newline=None), delimiter=delimiter, skipinitialspace=True
    )
    try:
        lines = [(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise Refusal(_("Line %(line)s: %(cause)s.") % {"line": reader.line_num, "cause": error}) from error
    if lines[-1][1]:
        line = lines[-2][0] + 1 if lines[1:] else 1
        raise Refusal(_("Line %(line)s: a quotation mark is never closed.") % {"line": line})
    return [(line, cells) for line, cells in lines if any(cells)]


def _cell(text: str) -> str:
    """Programs that hold every number as a fraction write 9001 as 9001.0."""
    if found := re.fullmatch(r"(\d+)[.,]00?", text):
        return found[1]
    return "" if text.lower() in NO_VALUE else text


def _heading(cell: str) -> str:
    return re.sub(r"\W+", "_", cell.lower()).strip("_")


def _is_heading(cells: list[str]) -> bool:
    return not {"last_name", "name"}.isdisjoint(map(_heading, cells))


def _row(line: int, record: dict[str, str], days: dict[str, Callable[[str], date]]) -> tuple[Row, list[str]]:
    row, causes = Row(line), []
    if "last_name" not in record:
        last_name, _comma, first_name = record.get("name", "").partition(",")
        record = {"last_name": last_name.strip(), "first_name": first_name.strip()} | record
    if re.fullmatch(r"(18|19|20)\d\d([-/.]00?){0,2}", record.get("birth_date", "")):
        row.birth_year = int(record.pop("birth_date")[:4])
    for column, read in (_COLUMNS | days).items():
        text = record.get(column, "")
        try:
            if text:
                setattr(row, column, read(text))
        except ValueError as error:
            causes.append(f"{column} “{text[:100]}”: {error}")
    if row.birth_date:
        row.birth_year = row.birth_date.year
    if not record.get("last_name"):
        causes.append(_("the name is missing"))
    return row, causes


def _day_reader(column: list[str], today: date) -> Callable[[str], date]:
    """The column's other dates settle the order of day and month, where they can."""
    spellings = {text: readings_by_order(text, today.year) for text in set(column)}
    settled = {next(iter(found)) for found in spellings.values() if len(found) == 1}

    def read(text: str) -> date:
        found = spellings[text]
        days = {day for order, day in found.items() if order in settled} or set(found.values())
        if len(days) > 1:
            raise ValueError(_("this can be read in two ways; write it as YYYY-MM-DD"))
        if not days or min(days) > today:
            raise ValueError(_("this is not a past date; write it as YYYY-MM-DD"))
        return days.pop()

    return read


def _number(lowest: int, highest: int, *, zero_is_none: bool = True) -> Callable[[str], int | None]:
    def read(text: str) -> int | None:
        # No figure here has decimals, so 2.050 can only be 2050.
        is_whole = re.fullmatch(r"\d{1,6}|[1-9]\d?[.,'’ ]\d{3}", text)
        number = int(re.sub(r"\D", "", text)) if is_whole else None
        if number == 0 and zero_is_none:
            return None
        if number is None or not lowest <= number <= highest:
            raise ValueError(
                _("expected a whole number from %(lowest)s to %(highest)s")
                % {"lowest": lowest, "highest": highest}
            )
        return number

    return read


def _text(longest: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        if re.search(r"[\x00-\x1f\x7f]", text):
            raise ValueError(_("this holds an invisible control character; type it again"))
        if len(text) > longest:
            raise ValueError(_("expected a text of at most %(longest)s characters") % {"longest": longest})
        return text

    return read


def _national_id(text: str) -> str:
    if not re.fullmatch(NATIONAL_ID, text):
        raise ValueError(_("an id has up to 20 letters and digits"))
    return text


def _fide_id(text: str) -> str | None:
    if not re.fullmatch(r"\d{1,12}", text):
        raise ValueError(_("a FIDE id has only digits"))
    return str(int(text)) if int(text) else None


def _sex(text: str) -> str:
    sexes = {"m": "m", "male": "m", "f": "f", "w": "f", "female": "f"}
    if text.lower() not in sexes:
        raise ValueError(_("write m or f"))
    return sexes[text.lower()]


_COLUMNS: dict[str, Callable[[str], Any]] = {
    "id": _national_id,
    "fide_id": _fide_id,
    "last_name": _text(80),
    "first_name": _text(80),
    "sex": _sex,
    "club": _text(120),
    "title": lambda text: _text(4)(text).upper(),
    "federation": lambda text: _text(3)(text).upper(),
    "rating": _number(100, 3500),
    "peak": _number(100, 3500),
    "total_games": _number(0, 100_000, zero_is_none=False),
    "k": _number(1, 100),
}
