"""Another federation's list: any table with the register's headings (S3.2)."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from typing import IO, Any

from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.files.dates import readings_by_order
from federation.files.sheets import is_workbook
from players.importing.headings import EXPORTED, REGISTER
from players.importing.register_file import NAME_COLUMNS, column_readers, resolve_name_column, row_from
from players.importing.table_file import MAX_BYTES, Faults, Table, read_table
from players.recognised import fsi
from players.recognised.rows import LeftOut, RecognisedRow, clean_name, cut_off, year_of_birth

# The other columns, such as addresses, are not read, so they are not kept and their faults do no harm.
COLUMNS = {"id", "fide_id", "last_name", "first_name", "full_name", "name", "latin_name", "rating"}
BIRTH_COLUMNS = {"birth_date", "birth_year"}
SPELLINGS = {word: each for word, each in (REGISTER | EXPORTED).items() if each in COLUMNS | BIRTH_COLUMNS}


def read_rows(
    file: IO[bytes], code_page: str, month: date, speed: str, left_out: LeftOut
) -> Iterator[RecognisedRow]:
    table = _table(file.read(MAX_BYTES + 1), code_page)
    readers = {**column_readers(table, month), "id": str}
    readers["birth_date"] = _year_reader(readers["birth_date"], month)
    readers["birth_year"] = partial(year_of_birth, month=month)
    seen: dict[object, RecognisedRow] = {}
    faults = Faults()
    for line, record in table.records(readers, faults):
        row = _row(line, record, speed, faults)
        if faults.found and faults.found[-1].line == line:
            continue
        # A player of two clubs may have two lines, and would then look like two people with one name.
        person = row.fide_id or (record.get("id", line), row.name, row.birth_year)
        if person not in seen:
            seen[person] = row
            yield row
        elif seen[person] != row:
            faults.add(line, _("an earlier line has this id with other details"))
    for line, fault in {each.line: each for each in faults.found}.items():
        left_out.add(line, ActError(str(fault)))


def _table(data: bytes, code_page: str) -> Table:
    table = read_table(data, code_page, SPELLINGS, NAME_COLUMNS)
    if table is None:
        raise ActError(_("This file has no heading row with a column last_name or name."))
    if set(fsi.HEADINGS) <= {heading.lower() for heading in table.headings}:  # Its 1399 is no rating.
        raise ActError(_("This is the FSI's list. Load it without naming a federation."))
    if "rating" not in table.columns:
        raise ActError(_("This table has no column rating."), *table.in_words())
    if len(table.body) > 1 and not is_workbook(data) and not data.rstrip(b"\0").endswith((b"\n", b"\r")):
        *others, (line, last) = table.body
        if len(last) < min(len(table.headings), *(len(cells) for _line, cells in others)):
            raise cut_off(line)
    resolve_name_column(table.columns)
    return table


def _year_reader(born: Callable[[str], Any], month: date) -> Callable[[str], int | None]:
    """Read a date or a year as the register does, but keep only the year. Nonsense is an unknown year."""

    def read(text: str) -> int | None:
        with suppress(ValueError):
            _day, year = born(text) or (None, None)
            return year
        # It does not matter here whether the day or the month comes first.
        years = {day.year for day in readings_by_order(text, month.year).values()}
        return year_of_birth(str(years.pop()), month) if len(years) == 1 else None

    return read


def _row(line: int, record: dict[str, Any], speed: str, faults: Faults) -> RecognisedRow:
    years = {record.pop(column, None) for column in BIRTH_COLUMNS} - {None}
    row = row_from(line, record, faults)
    name, year = clean_name(row.latin_name or row.name), years.pop() if len(years) == 1 else None
    rating: dict[str, Any] = {speed: row.rating}
    return RecognisedRow(int(row.fide_id or 0) or None, name, year, **rating)
