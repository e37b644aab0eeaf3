"""A table as a workbook."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from itertools import chain, islice, zip_longest
from tempfile import TemporaryDirectory
from typing import IO

from django.utils.translation import get_language_bidi
from xlsxwriter import Workbook

from federation.files.documents import Cell
from federation.files.formulas import one_line

Table = Iterator[Sequence[Cell]]
SHEET_ROWS = 2**20 - 1  # Excel's limit, less the headings
WIDE_COLUMNS = {"name", "club", "clubname"}
WIDEST = 110


def write_workbook(table: Table, file: IO[bytes]) -> None:
    headings = [str(heading) for heading in next(table)]
    widths = [32 if heading.lower() in WIDE_COLUMNS else max(10, len(heading) + 2) for heading in headings]
    with _workbook(file) as workbook:
        ahead = list(islice(table, 1))
        while ahead or not workbook.worksheets():
            _add_sheet(workbook, headings, widths, islice(chain(ahead, table), SHEET_ROWS))
            ahead = list(islice(table, 1))


def write_sheets(tables: Mapping[str, Table], file: IO[bytes]) -> None:
    """A named sheet for each of a few small tables, with columns as wide as their contents."""
    with _workbook(file) as workbook:
        for name, table in tables.items():
            headings, *lines = table
            columns = zip_longest(headings, *lines)
            widths = [min(WIDEST, 2 + max(len(str(cell or "")) for cell in column)) for column in columns]
            _add_sheet(workbook, list(map(str, headings)), widths, lines, name)
        for sheet in workbook.worksheets() if get_language_bidi() else ():
            sheet.right_to_left()


@contextmanager
def _workbook(file: IO[bytes]) -> Iterator[Workbook]:
    with (
        TemporaryDirectory() as scratch,
        Workbook(file, {"constant_memory": True, "tmpdir": scratch}) as workbook,
    ):
        yield workbook


def _add_sheet(
    workbook: Workbook,
    headings: list[str],
    widths: list[int],
    lines: Iterable[Sequence[Cell]],
    name: str | None = None,
) -> None:
    sheet, bold = workbook.add_worksheet(name), workbook.add_format({"bold": True})
    amount = workbook.add_format({"num_format": "0.00"})
    sheet.freeze_panes(1, 0)
    for column, width in enumerate(widths):
        sheet.set_column(column, column, width)
    for column, heading in enumerate(headings):
        sheet.write_string(0, column, heading, bold)
    for row, line in enumerate(lines, 1):
        for column, cell in enumerate(line):
            if isinstance(cell, int):
                sheet.write_number(row, column, cell)
            elif isinstance(cell, Decimal):
                sheet.write_number(row, column, cell, amount)
            elif cell:
                # `write` would turn some texts into formulas and links.
                sheet.write_string(row, column, _without_markup(cell))


def _without_markup(text: str) -> str:
    """Defuse a text between <r> and </r>, which XlsxWriter would write unescaped as its own markup."""
    text = one_line(text)
    return f"{text} " if text.endswith("</r>") else text
