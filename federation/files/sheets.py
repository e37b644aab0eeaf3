"""Workbooks and delimited text as rows of text, whichever way they were saved."""

import csv
import json
import re
import subprocess
import sys
import unicodedata
from collections import Counter
from contextlib import suppress
from io import StringIO
from itertools import islice

from django.utils.translation import gettext as _

from federation.files import workbooks
from federation.files.decoding import TO_LATIN_DIGITS, decode

Sheet = list[list[str]]

SEPARATORS = "\t;|,"  # In a tie the first wins. The comma is last, as names and numbers contain it too.
WORKBOOK_TIMEOUT_SECONDS = 120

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


def read_sheets(data: bytes, code_page: str, *, max_rows: int, max_unpacked: int) -> list[Sheet]:
    """Each visible sheet's rows. Blank rows are kept, so that row n is line n; rows may differ in length."""
    if is_workbook(data):
        return [
            [list(map(plain, row)) for row in rows] for rows in _read_workbook(data, max_rows, max_unpacked)
        ]
    text = decode(data, code_page)
    if text is None or "\0" in text:
        cause = _("This file is neither a workbook (xlsx, xls, ods) nor text in UTF-8 or %(code_page)s.")
        raise SheetError(cause % {"code_page": code_page})
    return [split_text(text, max_rows)]


def plain(cell: str) -> str:
    """The cell's text with ASCII digits, single spaces and no invisible characters."""
    return unicodedata.normalize("NFC", " ".join(cell.translate(_PLAIN).split())) if cell else ""


def split_text(text: str, max_rows: int, separator: str = "") -> Sheet:
    """Split delimited text into rows. By default, use the separator that splits the lines most evenly."""
    text = re.sub(r"\r*\n|\r", "\n", text.lstrip("\ufeff"))
    if stated := re.match(r'"?sep=(?P<separator>.)"?[ \t;,]*(?=\n)', text, re.IGNORECASE):
        separator, text = stated["separator"], text[stated.end() :]
    separator = separator or max(SEPARATORS, key=lambda each: _evenness(text, each))
    try:
        reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
        rows = list(islice(reader, max_rows + 1))
    except (csv.Error, ValueError) as error:
        raise SheetError(
            _("This file cannot be read as a table. Look for a stray quotation mark.")
        ) from error
    if len(rows) > max_rows:
        raise _too_many_rows(max_rows)
    return [list(map(plain, row)) for row in rows]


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


def _read_workbook(data: bytes, max_rows: int, max_unpacked: int) -> list[Sheet]:
    command = [sys.executable, "-P", workbooks.__file__, str(max_rows), str(max_unpacked)]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=WORKBOOK_TIMEOUT_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        cause = _(
            "This file cannot be opened as a workbook: it is damaged, has a password, or is another "
            "kind of file. Save the table again as xlsx or CSV."
        )
        raise SheetError(cause) from error
    found: list[Sheet] | str = json.loads(done.stdout)
    if found == "rows":
        raise _too_many_rows(max_rows)
    if isinstance(found, str):
        cause = _(
            "This workbook is too large once unpacked: the most is %(size)s MB and %(cells)s cells. "
            "Copy the table alone into a new workbook."
        )
        raise SheetError(cause % {"size": max_unpacked // 1024**2, "cells": workbooks.MAX_CELLS})
    return found
