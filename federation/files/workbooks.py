"""A separate program that reads a workbook from standard input and prints its cells as JSON.

Calamine allocates whatever range a file declares, and aborts if it cannot, which no `except` catches. So
`federation.files.sheets` runs this in its own process, and it imports nothing from the office.
"""

import json
import re
import sys
from contextlib import suppress
from datetime import datetime
from io import BytesIO
from xml.parsers import expat
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_CELLS = 8_000_000
MAX_MEMORY_BYTES = 1536 * 1024**2
_ADDRESS = re.compile(r"(?P<column>[A-Z]+)(?P<row>\d+)")


class TooLargeError(Exception):
    """Its argument names the limit: "rows" or "size"."""


class Extent:
    """How far the values of an xlsx or ods sheet reach. Empty cells with a format do not count."""

    def __init__(self, max_rows: int) -> None:
        self.max_rows = max_rows
        self.row = self.column = self.width = 0

    def element(self, tag: str, attributes: dict[str, str]) -> None:
        _namespace, _colon, tag = tag.rpartition(":")
        if tag in ("table", "sheetData"):
            self.row = self.width = 0
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "table-row":
            self.row, self.column = self.row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag == "c" and (address := _ADDRESS.fullmatch(attributes.get("r", ""))):
            self.row, self.column = int(address["row"]), 0
            for letter in address["column"][:8]:
                self.column = self.column * 26 + ord(letter) - ord("A") + 1
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self.column += int(attributes.get("table:number-columns-repeated", 1))
        if tag in ("v", "is") or "office:value-type" in attributes:
            self.width = max(self.width, self.column)
            self.check(self.row, self.width)

    def check(self, height: int, width: int) -> None:
        if height > self.max_rows:
            raise TooLargeError("rows")
        if height * width > MAX_CELLS:
            raise TooLargeError("size")


def _check_size(data: bytes, max_rows: int, max_unpacked: int) -> None:
    with ZipFile(BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > max_unpacked:
            raise TooLargeError("size")
        for name in archive.namelist():
            if re.fullmatch(r"content\.xml|xl/worksheets/[^/]+\.xml", name):
                parser = expat.ParserCreate()
                parser.StartElementHandler = Extent(max_rows).element
                parser.Parse(archive.read(name), True)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return value.date().isoformat()
    return str(value)


def cells(data: bytes, max_rows: int, max_unpacked: int) -> list[list[list[str]]]:
    if data.startswith(b"PK"):
        _check_size(data, max_rows, max_unpacked)
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    sheets = []
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            Extent(max_rows).check(last_row + 1, last_column + 1)
            sheets.append([list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)])
    if sum(len(cell) for rows in sheets for row in rows for cell in row) > max_unpacked:
        raise TooLargeError("size")
    return sheets


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # Not every system has these limits.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        print(json.dumps(cells(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))))
    except TooLargeError as error:
        print(json.dumps(str(error)))
