"""A saved web page as the rows of text that a browser shows. Nothing that it refers to is fetched or run."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from charset_normalizer.utils import any_specified_encoding
from django.utils.translation import gettext as _
from lxml import etree

from federation.files.decoding import decode
from federation.files.sheets import MAX_CELL_LENGTH, Sheet, SheetError, plain

MAX_DEPTH = 300  # The parser looks through all open elements for each end tag.
MAX_SPAN = 300
PIECE = 16_000  # The parser reports a limit only at the end of what it was fed.

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "caption"}
_BREAKS = _HEADINGS | {"br", "center", "dd", "div", "dt", "hr", "li", "p", "pre", "section", "summary"}
_NOT_SHOWN = {"button", "nav", "noscript", "script", "select", "style", "template", "textarea", "title"}
_HIDING_STYLE = re.compile(r"display ?: ?none", re.IGNORECASE)


class Block(NamedTuple):
    """A table, or a line of text as a table of one cell.

    "links" is either of these with nothing but links in it. A "pre" is text with its blanks and lines kept.
    """

    kind: Literal["table", "heading", "line", "links", "pre"]
    rows: Sheet


def is_web_page(data: bytes) -> bool:
    """Its encoding is not known yet. Without zero bytes and a byte order mark, UTF-16's tags are ASCII."""
    data = data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    return data.startswith(b"<") and bool(re.search(rb"(?i)<(?:!doctype html|html|body|table|pre)\b", data))


def declared_text(data: bytes, code_page: str) -> str | None:
    """A page's own encoding comes before the office's. Browsers take Latin-1 for Windows' superset of it."""
    declared = any_specified_encoding(data) or code_page
    return decode(data, "cp1252" if declared in ("latin_1", "ascii") else declared) or decode(data, code_page)


def read_blocks(text: str, max_rows: int, max_cells: int) -> list[Block]:
    """The page's tables and lines, in order. A table that only lays out others is replaced by them."""
    after_last_row = text.lower().rpartition("<tr")
    if after_last_row[1] and not re.search("</(?:table|body|html)", after_last_row[2]):
        raise SheetError(_("This web page is cut off. Wait until it has loaded, and save it again."))
    page = _Page(max_rows, max_cells)
    parser = etree.HTMLParser(target=page, no_network=True)
    for start in range(0, len(text), PIECE):
        parser.feed(text[start : start + PIECE])
    parser.close()
    return page.body.blocks


@dataclass
class _Cell:
    """A cell of a table, or the page's body."""

    columns: int = 1
    rows: int = 1
    blocks: list[Block] = field(default_factory=list)
    words: list[str] = field(default_factory=list)  # of the line that is not ended yet
    has_own_words: bool = False  # outside links

    def end_line(self, tag: str = "") -> None:
        text = "".join(self.words)
        if tag == "pre":
            self.blocks.append(Block("pre", [[text]]))
        elif (text := plain(text)) and tag in _HEADINGS:
            self.blocks.append(Block("heading", [[text]]))
        elif text:
            self.blocks.append(Block("line" if self.has_own_words else "links", [[text]]))
        self.words, self.has_own_words = [], False

    @property
    def is_layout(self) -> bool:
        """A table of one row only decorates a cell's text, as with a flag."""
        return any(block.kind == "pre" or len(block.rows) > 1 for block in self.blocks)

    @property
    def text(self) -> str:
        texts = (text for block in self.blocks for row in block.rows for text in row if text)
        return " ".join(texts)[:MAX_CELL_LENGTH]


@dataclass
class _Table:
    rows: list[list[_Cell]] = field(default_factory=list)
    cell: _Cell | None = None  # the open one


class _Page:
    """Takes the parser's events."""

    def __init__(self, max_rows: int, max_cells: int) -> None:
        self.rows_left, self.cells_left = max_rows, max_cells
        self.body = _Cell()
        self.tables: list[_Table] = []  # the open ones
        self.depth = self.hidden = self.links = self.pres = 0

    @property
    def cell(self) -> _Cell:
        return next((table.cell for table in reversed(self.tables) if table.cell), self.body)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        self._count(depth=self.depth)
        is_hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style", ""))
        if self.hidden or tag in _NOT_SHOWN or is_hidden:
            self.hidden += 1
            return
        if tag == "br" and self.pres:
            self.data("\n")
        elif tag == "table" or (tag in _BREAKS and not self.pres):
            self._end_line()
        self.links += tag == "a"
        self.pres += tag == "pre"
        if tag == "table":
            self._count(rows=1)
            self.tables.append(_Table())
        elif tag in ("tr", "td", "th") and self.tables:
            self._start_in_table(tag, attributes)

    def _start_in_table(self, tag: str, attributes: Mapping[str, str]) -> None:
        """A new row or cell ends the one before, also where the page has left it open."""
        table = self.tables[-1]
        table.cell = None
        if tag == "tr" or not table.rows:
            self._count(rows=1)
            table.rows.append([])
        if tag != "tr":
            table.cell = _Cell(_span(attributes.get("colspan", "")), _span(attributes.get("rowspan", "")))
            self._count(cells=table.cell.columns * table.cell.rows)
            table.rows[-1].append(table.cell)

    def data(self, text: str) -> None:
        if not self.hidden:
            cell = self.cell
            cell.words.append(text)
            cell.has_own_words |= not self.links and any(map(str.isalnum, text))

    def end(self, tag: str) -> None:
        self.depth -= 1
        if self.hidden:
            self.hidden -= 1
            return
        self.links -= tag == "a"
        self.pres -= tag == "pre"
        if tag == "table":
            blocks = self._blocks_of(self.tables.pop())
            self.cell.blocks += blocks
        elif tag in ("td", "th") and self.tables:
            self.tables[-1].cell = None
        elif tag in _BREAKS and not self.pres:
            self._end_line(tag)

    def close(self) -> None:
        self._end_line()

    def _end_line(self, tag: str = "") -> None:
        cell = self.cell
        before = len(cell.blocks)
        cell.end_line(tag)
        self._count(rows=len(cell.blocks) - before)

    def _blocks_of(self, table: _Table) -> list[Block]:
        cells = [cell for row in table.rows for cell in row]
        for cell in cells:
            cell.end_line()
        if any(cell.is_layout for cell in cells):
            return [block for cell in cells for block in cell.blocks]
        rows: list[dict[int, str]] = [{} for _row in table.rows]
        for at, row in enumerate(table.rows):
            column = 0
            for cell in row:
                while column in rows[at]:
                    column += 1
                spread = dict.fromkeys(range(column, column + cell.columns), "") | {column: cell.text}
                for covered in rows[at : at + cell.rows]:
                    covered.update(spread)
        widths = [max(row, default=-1) + 1 for row in rows]
        self._count(cells=sum(widths) - sum(map(len, rows)))
        texts = [[row.get(n, "") for n in range(width)] for row, width in zip(rows, widths, strict=True)]
        has_own_words = any(block.kind != "links" for cell in cells for block in cell.blocks)
        return [Block("table" if has_own_words else "links", texts)]

    def _count(self, *, rows: int = 0, cells: int = 0, depth: int = 0) -> None:
        self.rows_left -= rows
        self.cells_left -= cells
        if self.rows_left < 0 or self.cells_left < 0 or depth > MAX_DEPTH:
            cause = _("This web page is too large or too deeply nested. Copy its table and paste it.")
            raise SheetError(cause)


def _span(text: str) -> int:
    found = re.match(r"\s*([1-9][0-9]{0,3})", text)
    return min(int(found[1]), MAX_SPAN) if found else 1
