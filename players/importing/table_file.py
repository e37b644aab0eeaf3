"""Reads a CSV file or workbook into records under known headings, without the database."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.files.dates import readings_by_order
from federation.files.decoding import decode
from federation.files.faults import first_faults, first_few
from federation.files.formulas import unescape_formula
from federation.files.sheets import Sheet, SheetError, is_workbook, read_sheets
from federation.files.workbooks import Limits
from players.importing.headings import key

MAX_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 600 * 2**20
MAX_ROWS = 2_500_000
MAX_CELLS = 8_000_000
MAX_TITLE_ROWS = 100
NO_VALUE = {"-", "–", "—", "n/a", "#n/a", "0000-00-00"}  # how tables say "empty"

Readers = Mapping[str, Callable[[str], Any]]


class Fault(NamedTuple):
    line: int
    cause: str

    def __str__(self) -> str:
        return _("Line %(line)s: %(cause)s.") % {"line": self.line, "cause": self.cause}


class Faults:
    """Collects a file's faults, so that one attempt shows everything that is wrong."""

    def __init__(self) -> None:
        self.found: list[Fault] = []

    def add(self, line: int, cause: str) -> None:
        self.found.append(Fault(line, cause))

    def raise_if_any(self) -> None:
        """Raise an `ActError` if any fault was found."""
        if self.found:
            raise ActError(*first_faults(sorted(self.found, key=lambda fault: fault.line)))


@dataclass
class Table:
    headings: list[str]  # as the file spells them
    columns: dict[str, int]  # the index of each column that was understood
    body: list[tuple[int, list[str]]]
    other_sheets: int

    def cells(self, column: str) -> set[str]:
        place = self.columns.get(column)
        return set() if place is None else {cell_text(row[place]) for _line, row in self.body if row[place:]}

    def records(self, readers: Readers, faults: Faults) -> Iterator[tuple[int, dict[str, Any]]]:
        """Yield each row's line number and values. An empty cell is left out, and a faulty one is None."""
        for line, row in self.body:
            if any(row[len(self.headings) :]):
                faults.add(line, _("there are more cells than headings; put a text with a comma in quotes"))
                continue
            record = {}
            for column, place in self.columns.items():
                if place < len(row) and (text := cell_text(row[place])):
                    try:
                        record[column] = readers[column](text)
                    except ValueError as error:
                        record[column] = None
                        faults.add(line, f"{self.headings[place]} “{text[:100]}”: {error}")
            yield line, record

    def in_words(self) -> list[str]:
        understood = [
            column if key(self.headings[place]) == key(column) else f"{self.headings[place]} ({column})"
            for place, column in sorted((place, column) for column, place in self.columns.items())
        ]
        filled = {place for _line, row in self.body for place, text in enumerate(row) if text}
        ignored = [
            heading or str(place + 1)
            for place, heading in enumerate(self.headings)
            if place not in self.columns.values() and (heading or place in filled)
        ]
        lines = [_("Columns understood: %(columns)s.") % {"columns": ", ".join(understood)}]
        if ignored:
            lines.append(_("Columns ignored: %(columns)s.") % {"columns": first_few(ignored, ", ")})
        if self.other_sheets:
            lines.append(_("Other sheets, which were not read: %(count)s.") % {"count": self.other_sheets})
        return lines


class _HeadingRow(NamedTuple):
    known_columns: int
    sheet: Sheet
    place: int


def read_table(data: bytes, code_page: str, spellings: Mapping[str, str], one_of: set[str]) -> Table | None:
    """Find the heading row, and return the table under it, or None.

    It is the row with the most known headings among those that have a column of `one_of`.
    """
    return table_in(sheets_of(data, code_page), spellings, one_of)


def table_in(sheets: list[Sheet], spellings: Mapping[str, str], one_of: set[str]) -> Table | None:
    sheets = [rows for rows in sheets if any(map(any, rows))]
    candidates = [
        _HeadingRow(len(known), rows, index)
        for rows in sheets
        for index, row in enumerate(rows[:MAX_TITLE_ROWS])
        if (known := {spellings[word] for word in map(key, row) if word in spellings}) & one_of
    ]
    if not candidates:
        return None
    _known, rows, start = max(candidates, key=lambda candidate: candidate.known_columns)
    headings, columns = rows[start], dict[str, int]()
    for place, heading in enumerate(headings):
        if (column := spellings.get(key(heading))) and columns.setdefault(column, place) != place:
            text = _("The columns “%(first)s” and “%(second)s” mean the same. Rename or remove one of them.")
            raise ActError(text % {"first": headings[columns[column]], "second": heading})
    body = [(line, row) for line, row in enumerate(rows, 1) if line > start and any(row) and row != headings]
    return Table(headings, columns, body, len(sheets) - 1)


def sheets_of(data: bytes, code_page: str) -> list[Sheet]:
    if len(data) > MAX_BYTES:
        raise ActError(_("This file may be at most %(size)s MB.") % {"size": MAX_BYTES // 2**20})
    text = None if is_workbook(data) else decode(data, code_page)
    if text is not None:
        # The added empty line comes out as a row of its own, unless an open quote swallows it.
        data = f"{text}\n\n".encode()
    try:
        sheets = read_sheets(data, code_page, Limits(MAX_ROWS, MAX_CELLS, MAX_UNPACKED_BYTES))
    except SheetError as error:
        raise ActError(error.cause) from error
    if text is not None and (rows := sheets[0])[-1]:
        raise ActError(_("Line %(line)s: a quotation mark is never closed.") % {"line": len(rows)})
    return sheets


def cell_text(text: str) -> str:
    """A cell's text, or "" if it means empty. Some programs write 9001 as 9001.0, which is undone here."""
    if found := re.fullmatch(r"(?P<whole>\d+)[.,]00?", text):
        return found["whole"]
    return "" if text.lower() in NO_VALUE else unescape_formula(text)


def day_reader(column: Iterable[str], today: date, order: str = "") -> Callable[[str], date]:
    """Return a reader for a column of dates.

    If `order` is not given, the column's unambiguous dates decide whether the day or the month comes first.
    """
    spellings = {text: readings_by_order(text, today.year) for text in column}
    settled = {order} if order else {next(iter(found)) for found in spellings.values() if len(found) == 1}

    def read(text: str) -> date:
        found = spellings[text]
        days = {day for order, day in found.items() if order in settled} or set(found.values())
        if len(days) > 1:
            raise ValueError(_("this date can be read in two ways; write it as YYYY-MM-DD"))
        if not days or min(days) > today:
            raise ValueError(_("this is not a past date of the Gregorian calendar; write it as YYYY-MM-DD"))
        return days.pop()

    return read


def number(lowest: int, highest: int, *, zero_is_none: bool = True) -> Callable[[str], int | None]:
    def read(text: str) -> int | None:
        # No number in these files has decimals, so 2.050 can only be 2050.
        is_whole = re.fullmatch(r"\d{1,6}|[1-9]\d?[.,'’٬ ]\d{3}", text)
        value = int(re.sub(r"\D", "", text)) if is_whole else None
        if value == 0 and zero_is_none:
            return None
        if value is None or not lowest <= value <= highest:
            cause = _("expected a whole number from %(lowest)s to %(highest)s")
            raise ValueError(cause % {"lowest": lowest, "highest": highest})
        return value

    return read


def words(longest: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        if len(text) > longest:
            raise ValueError(_("expected a text of at most %(longest)s characters") % {"longest": longest})
        return text

    return read
