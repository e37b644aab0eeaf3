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
from typing import NamedTuple, Self
from xml.parsers import expat
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_SHEETS = 200
MAX_MEMORY_BYTES = 1536 * 1024**2
_ADDRESS = re.compile(r"(?P<column>[A-Z]+)(?P<row>\d+)")


class TooLargeError(Exception):
    """Its argument names the limit: "rows" or "size"."""


class Limits(NamedTuple):
    rows: int  # in one sheet
    cells: int  # in all sheets together, each from A1 to its last row and column with a value
    unpacked: int  # bytes

    def for_file_of(self, size: int) -> Self:
        """A small file gets small limits. A real table has a byte or more for each cell."""
        return self._replace(
            cells=min(self.cells, 1_000_000 + 4 * size), unpacked=min(self.unpacked, 4 * 1024**2 + 200 * size)
        )

    @property
    def memory(self) -> int:
        """Enough for any workbook within these limits."""
        return min(MAX_MEMORY_BYTES, 128 * 1024**2 + 120 * self.cells + 4 * self.unpacked)


class Extent:
    """How far the values of a workbook's sheets reach. Empty cells with a format do not count."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.row = self.column = self.height = self.width = self.earlier_cells = 0

    def next_sheet(self) -> None:
        self.earlier_cells += self.height * self.width
        self.row = self.column = self.height = self.width = 0

    def element(self, tag: str, attributes: dict[str, str]) -> None:
        _namespace, _colon, tag = tag.rpartition(":")
        if tag in ("table", "sheetData"):
            self.next_sheet()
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
            self.reach(self.row, self.column)

    def reach(self, row: int, column: int) -> None:
        self.height, self.width = max(self.height, row), max(self.width, column)
        if self.height > self.limits.rows:
            raise TooLargeError("rows")
        if self.earlier_cells + self.height * self.width > self.limits.cells:
            raise TooLargeError("size")


def _check_size(data: bytes, limits: Limits) -> None:
    """Measure an xlsx or ods file before Calamine allocates its sheets."""
    extent = Extent(limits)
    with ZipFile(BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.unpacked:
            raise TooLargeError("size")
        for member in archive.infolist():
            if re.fullmatch(r"content\.xml|xl/worksheets/[^/]+\.xml", member.filename):
                parser = expat.ParserCreate()
                parser.EntityDeclHandler = _refuse_entity
                parser.StartElementHandler = extent.element
                parser.Parse(archive.read(member), True)


def _refuse_entity(*declared: object) -> None:
    """An entity can stand for any number of cells, and no spreadsheet program writes one."""
    raise TooLargeError("size")


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return value.date().isoformat()
    return str(value)


def cells(data: bytes, limits: Limits) -> list[list[list[str]]]:
    if data.startswith(b"PK"):
        _check_size(data, limits)
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    if len(workbook.sheets_metadata) > MAX_SHEETS:
        raise TooLargeError("size")
    sheets, extent, length = [], Extent(limits), 0
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            extent.next_sheet()
            extent.reach(last_row + 1, last_column + 1)
            sheets.append([list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)])
            # Many cells can share one long text in the file.
            length += sum(sum(map(len, row)) for row in sheets[-1])
            if length > limits.unpacked:
                raise TooLargeError("size")
    return sheets


if __name__ == "__main__":
    given = Limits(*map(int, sys.argv[1:]))
    with suppress(ImportError, ValueError, OSError):  # Not every system has these limits.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (given.memory, given.memory))
    try:
        found: object = cells(sys.stdin.buffer.read(), given)
    except TooLargeError as error:
        found = str(error)
    sys.stdout.buffer.write(json.dumps(found, ensure_ascii=False).encode())
