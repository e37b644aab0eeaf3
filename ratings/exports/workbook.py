"""A table as a workbook."""

from itertools import chain, islice
from tempfile import TemporaryDirectory
from typing import IO

from xlsxwriter import Workbook

from ratings.exports.tables import Table
from ratings.exports.text import one_line

SHEET_ROWS = 2**20 - 1  # Excel's limit, less the headings
WIDE_COLUMNS = {"name", "club", "clubname"}


def write_workbook(table: Table, file: IO[bytes]) -> None:
    headings = [str(heading) for heading in next(table)]
    with (
        TemporaryDirectory() as scratch,
        Workbook(file, {"constant_memory": True, "tmpdir": scratch}) as workbook,
    ):
        bold = workbook.add_format({"bold": True})
        ahead = list(islice(table, 1))
        while ahead or not workbook.worksheets():
            sheet = workbook.add_worksheet()
            sheet.freeze_panes(1, 0)
            for column, heading in enumerate(headings):
                sheet.set_column(
                    column, column, 32 if heading.lower() in WIDE_COLUMNS else max(10, len(heading) + 2)
                )
                sheet.write_string(0, column, heading, bold)
            for row, line in enumerate(islice(chain(ahead, table), SHEET_ROWS), 1):
                for column, cell in enumerate(line):
                    if isinstance(cell, int):
                        sheet.write_number(row, column, cell)
                    elif cell:
                        # `write` would turn some texts into formulas and links.
                        sheet.write_string(row, column, _without_markup(cell))
            ahead = list(islice(table, 1))


def _without_markup(text: str) -> str:
    """Defuse a text between <r> and </r>, which XlsxWriter would write unescaped as its own markup."""
    text = one_line(text)
    return f"{text} " if text.endswith("</r>") else text
