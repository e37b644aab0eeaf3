"""Finding the tables in one file of lists."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO

from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.files.sheets import Sheet, SheetError, is_workbook, plain, stream_rows
from players.importing.headings import PAST_LISTS
from players.importing.register_file import resolve_name_column
from players.importing.table_file import MAX_BYTES, MAX_TITLE_ROWS, Table, sheets_of, table_in

NumberedRows = Iterable[tuple[int, list[str]]]
NEEDED = {"id", "rating"}
NOT_READ = ("email", "last_played", "date")


class NoList(ActError):
    """The file is something else than a list."""


def tables_in(stream: IO[bytes], code_page: str, *, is_dated: bool) -> list[tuple[Table, NumberedRows]]:
    """Each table with its rows. Those of a text file are read as they are asked for.

    A column "Date" is the list's only if the file `is_dated` by neither its name nor a column "Month".
    """
    is_text = not is_workbook(stream.read(4))
    stream.seek(0)
    rest: Iterator[list[str]] = stream_rows(stream, code_page) if is_text else iter(())
    try:
        head = [list(map(plain, row)) for row in islice(rest, MAX_TITLE_ROWS + 1)]
    except SheetError as error:
        raise NoList(error.cause) from error
    tables = _tables([head] if is_text else sheets_of(stream.read(MAX_BYTES + 1), code_page))
    for table in tables:
        resolve_name_column(table.columns)
        if "date" in table.columns and not is_dated:
            table.columns.setdefault("month", table.columns["date"])
        table.columns = {column: place for column, place in table.columns.items() if column not in NOT_READ}
    if len(tables) > 1 and not all("month" in table.columns for table in tables):
        raise ActError(
            _("Several sheets hold a list. Give each a column month, or save each as its own file.")
        )
    return [(table, chain(table.body, enumerate(rest, len(head) + 1))) for table in tables]


def _tables(sheets: list[Sheet]) -> list[Table]:
    found = (table_in([sheet], PAST_LISTS, NEEDED) for sheet in sheets)
    if tables := [table for table in found if table and table.columns.keys() >= NEEDED]:
        return tables
    raise NoList(_("This file has no heading row with the columns id and rating."))
