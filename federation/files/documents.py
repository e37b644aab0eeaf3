"""A few worded tables, which a page, a PDF and a workbook all show alike.

The libraries behind the two kinds of file are slow to load, so they are imported when they are needed.
"""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from io import BytesIO
from typing import NamedTuple

from django.utils.formats import number_format

Cell = str | int | Decimal | None
WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Section(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""


class Document(NamedTuple):
    title: str
    lines: Sequence[str]
    sections: Sequence[Section]

    def as_pdf(self, made_on: date) -> bytes:
        from federation.files.pdf import write_document

        return write_document(self, made_on)


def in_words(cell: Cell) -> str:
    if isinstance(cell, Decimal):
        return "−" * (cell < 0) + number_format(abs(cell), 2)
    return "–" if cell is None else str(cell)


def as_workbook(name: str, rows: Sequence[Sequence[Cell]]) -> bytes:
    """One sheet, whose first row has the headings."""
    from federation.files.workbook_writing import write_sheets

    write_sheets({name: iter(rows)}, file := BytesIO())
    return file.getvalue()
