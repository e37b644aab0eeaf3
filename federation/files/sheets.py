"""Workbooks and delimited text as rows of text, whichever way they were saved."""

import csv
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import chain, islice
from typing import IO

from django.utils.translation import gettext as _

from federation.files import workbooks
from federation.files.decoding import TO_LATIN_DIGITS, decode, normalized, with_line_feeds
from federation.files.workbooks import Limits
from federation.rulebooks.calculation.collector import collector_paused

Sheet = list[list[str]]

SEPARATORS = "\t;|,"  # In a tie the first wins. The comma is last, as names and numbers contain it too.
BLOCK_BYTES = 2**20
WORKBOOK_TIMEOUT_SECONDS = 120
MAX_CELL_LENGTH = 1000  # Only remarks are longer, and nothing reads those.

_PLAIN = (
    TO_LATIN_DIGITS
    | dict.fromkeys([*range(32), *range(0x7F, 0xA0)], " ")
    | dict.fromkeys([0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF], "")
)


class SheetError(Exception):
    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_sheets(data: bytes, code_page: str, limits: Limits) -> list[Sheet]:
    """Each visible sheet's rows. Blank rows are kept, so that row n is line n; rows may differ in length."""
    if is_workbook(data):
        return list(map(_made_plain, _read_workbook(data, limits.for_file_of(len(data)))))
    return [split_text(_text(data, code_page), limits.rows)]


def stream_rows(stream: IO[bytes], code_page: str) -> Iterator[list[str]]:
    """The rows of delimited text, read a block at a time. The cells are not made `plain`."""
    blocks = (with_line_feeds(_text(block, code_page)) for block in _blocks_of_lines(stream))
    separator, first = _separator(next(blocks, ""))
    # The added empty line comes out as a row of its own, unless an open quote swallows it.
    lines = chain.from_iterable(map(StringIO, chain([first], blocks, ["\n\n"])))
    ends_empty = True
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            ends_empty = not row
            yield row
    except (csv.Error, ValueError) as error:
        raise _stray_quote() from error
    if not ends_empty:
        raise _stray_quote()


def _blocks_of_lines(stream: IO[bytes]) -> Iterator[bytes]:
    while block := stream.read(BLOCK_BYTES):
        # In UTF-16 a line feed's byte can be half of a letter, so the file is one block.
        yield block + (stream.read() if b"\0" in block else stream.readline())


def _text(data: bytes, code_page: str) -> str:
    text = decode(data, code_page)
    if text is None or "\0" in text:
        cause = _("This file is neither a workbook (xlsx, xls, ods) nor text in UTF-8 or %(code_page)s.")
        raise SheetError(cause % {"code_page": code_page})
    return text


def plain(cell: str, longest: int = MAX_CELL_LENGTH) -> str:
    """The start of the cell's text, with ASCII digits, single spaces and no invisible characters."""
    if not (cell.isascii() and cell.isprintable()):
        cell = cell.translate(_PLAIN)
    return normalized("NFC", " ".join(cell.split(maxsplit=longest))[:longest]) if cell else ""


def _made_plain(rows: Sheet) -> Sheet:
    """Change the rows in place, so that a large table is not held twice."""
    for row in filter(any, rows):
        row[:] = [cell and plain(cell) for cell in row]
    return rows


def split_text(text: str, max_rows: int, separator: str = "") -> Sheet:
    """Split delimited text into rows. By default, use the separator that splits the lines most evenly."""
    separator, text = _separator(with_line_feeds(text), separator)
    try:
        reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
        with collector_paused():  # Looking for cycles among the rows takes longer than reading them.
            rows = list(islice(reader, max_rows + 1))
    except (csv.Error, ValueError) as error:
        raise _stray_quote() from error
    if len(rows) > max_rows:
        raise _too_many_rows(max_rows)
    return _made_plain(rows)


def _separator(text: str, given: str = "") -> tuple[str, str]:
    """The separator, and the text without a first line that states it."""
    text = text.lstrip("\ufeff")
    if stated := re.match(r'"?sep=(?P<separator>.)"?[ \t;,]*(?=\n)', text, re.IGNORECASE):
        return stated["separator"], text[stated.end() :]
    return given or max(SEPARATORS, key=lambda each: _evenness(text, each)), text


def _stray_quote() -> SheetError:
    return SheetError(_("This file cannot be read as a table. Look for a stray quotation mark."))


def _evenness(text: str, separator: str) -> int:
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        reader = csv.reader(StringIO(text[:100_000]), delimiter=separator, skipinitialspace=True)
        widths.update(len(row) for row in islice(reader, 200) if len(row) > 1)
    # Score each width as its separators times the lines that are at least that wide. A single line is
    # probably a title, and scores 1.
    lines_by_width = {width: sum(n for other, n in widths.items() if other >= width) for width in widths}
    return max(
        ((width - 1) * lines if lines > 1 else 1 for width, lines in lines_by_width.items()), default=0
    )


def _too_many_rows(max_rows: int) -> SheetError:
    return SheetError(_("This table has more than %(limit)s rows, the most allowed.") % {"limit": max_rows})


def _read_workbook(data: bytes, limits: Limits) -> list[Sheet]:
    command = [sys.executable, "-P", workbooks.__file__, *map(str, limits)]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=WORKBOOK_TIMEOUT_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        cause = _(
            "This file cannot be opened as a workbook. It may be damaged, too large, protected by a "
            "password, or another kind of file. Save the table again as xlsx or CSV."
        )
        raise SheetError(cause) from error
    found: list[Sheet] | str = json.loads(done.stdout)
    if found == "rows":
        raise _too_many_rows(limits.rows)
    if isinstance(found, str):
        cause = _(
            "This workbook is too large once unpacked. A file of its size may hold %(size)s MB, "
            "%(sheets)s sheets and %(cells)s cells, counting the empty ones between its values. "
            "Copy the table alone into a new workbook, or save it as CSV."
        )
        most = {"size": limits.unpacked // 1024**2, "sheets": workbooks.MAX_SHEETS, "cells": limits.cells}
        raise SheetError(cause % most)
    return found
