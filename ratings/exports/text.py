"""Tables as text, in pieces of many lines. Any of these files may be opened in a spreadsheet."""

import csv
import io
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from anyascii import anyascii
from django.db.models.functions import Length

from federation.files.formulas import escape_formula, one_line
from players.models import Player
from ratings.exports.tables import Cell, Table

VEGA_NAME_LENGTH = 30
FIDE_WIDTHS = (15, 61, 4, 4, 5, 5, 15, 4, 6, 4, 3, 6, 4)


def _pieces(table: Table) -> Iterator[list[Sequence[Cell]]]:
    while piece := list(islice(table, 1000)):
        yield piece


def comma_separated(table: Table) -> Iterator[bytes]:
    for piece in _pieces(table):
        text = io.StringIO()
        lines = ([escape_formula(cell) if isinstance(cell, str) else cell for cell in line] for line in piece)
        csv.writer(text, lineterminator="\n").writerows(lines)
        yield text.getvalue().encode()


@lru_cache(maxsize=4096)
def _unquoted_ascii(cell: Cell) -> str:
    """A cell for the formats that have no quoting and allow only ASCII."""
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    text = cell if cell.isascii() else anyascii(one_line(cell))
    return escape_formula(text.replace(";", ",").replace('"', "'"))


def vega(table: Table) -> Iterator[bytes]:
    for piece in _pieces(table):
        lines = (
            ";".join([_unquoted_ascii(name)[:VEGA_NAME_LENGTH], *map(_unquoted_ascii, others)])
            for name, *others in piece
        )
        yield ("\r\n".join(lines) + "\r\n").encode()


def fide(table: Table) -> Iterator[bytes]:
    """Readers take the offsets from the header, so the first column can widen for an office's long ids."""
    first, *middle, last = FIDE_WIDTHS
    if Player.objects.alias(length=Length("national_id")).filter(length__gte=first - 1).exists():
        first = 22
    layout = "".join(f"%-{width - 1}.{width - 1}s " for width in (first, *middle)) + f"%-{last}s\r\n"
    for piece in _pieces(table):
        yield "".join([layout % tuple(map(_unquoted_ascii, line)) for line in piece]).encode()
