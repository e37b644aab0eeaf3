"""Reads files of lists: a long sheet with a month column, or a file for each list. No database.

The files may hold millions of rows, in any order. So each person's cells are kept and read only once, and
the rows wait in a temporary file, as numbers, until their month is asked for.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError
from federation.background.progress import progress
from federation.files.faults import MAX_FAULTS_SHOWN
from federation.files.months import month_in_name, months_of_column
from federation.files.sheets import SheetError, plain
from federation.files.zips import File, Limits, unpacked
from federation.rulebooks.calculation.collector import collector_paused
from players.importing.register_file import RegisterRow, column_readers, row_from
from players.importing.table_file import MAX_UNPACKED_BYTES, Fault, Faults, Table, cell_text, number, words
from ratings.history.list_tables import NoList, NumberedRows, tables_in
from ratings.history.spool import Spool

LIMITS = Limits(files=1000, unpacked_bytes=MAX_UNPACKED_BYTES)
MAX_LISTS = 2000
ROWS_HELD = 50_000  # in memory, before they go to the temporary file
PERSON_COLUMNS = (
    *("id", "fide_id", "full_name", "last_name", "first_name"),
    *("sex", "birth_date", "birth_year", "title", "federation"),
)
FIGURE_READERS = {
    "rating": number(1, 9999),
    "k": number(1, 999),
    "games": number(0, 9999, zero_is_none=False),
    "total_games": number(0, 100_000, zero_is_none=False),
    "peak": number(1, 9999),
}
RATING = 1  # its place among a row's figures, after the club
EMPTY, FAULTY = -1, -2  # in place of a figure


class ListedRow(NamedTuple):
    person: RegisterRow  # Rows with the same cells share one. It always has an id.
    club: str
    rating: int | None
    k: int | None
    games: int | None
    total_games: int | None
    peak: int | None
    file: str
    line: int


class _Read(dict[str, int]):
    """A column's cells as numbers. Each spelling is read once."""

    def __init__(self, read: Callable[[str], int | None]) -> None:
        self.read = read
        self.causes: dict[str, str] = {}

    def __missing__(self, cell: str) -> int:
        try:
            value = self.read(text) if (text := cell_text(plain(cell))) else None
        except ValueError as error:
            value, self.causes[cell] = FAULTY, str(error)
        self[cell] = EMPTY if value is None else value
        return self[cell]


class _Layout:
    """The people of the files with the same headings. Their dates of birth are taken to be written alike."""

    def __init__(self, table: Table) -> None:
        self.columns = [column for column in PERSON_COLUMNS if column in table.columns]
        self.places = [table.columns[column] for column in self.columns]
        self.headings = [table.headings[place] for place in self.places]
        self.people: dict[tuple[str, ...], int] = {}  # each person's cells, and their index


class ListFiles:
    """Raises an `ActError` that lists the faults by file and line."""

    @collector_paused()
    def __init__(self, files: Iterable[File], code_page: str, today: date) -> None:
        self.remarks: list[str] = []  # on how the files were read
        self._today, self._code_page, self._files = today, code_page, unpacked(files, LIMITS, code_page)
        self._faults: list[str] = []
        self._layouts: dict[tuple[str, ...], _Layout] = {}
        self._people: dict[int, RegisterRow] = {}
        self._clubs = [""]
        self._columns = {name: _Read(read) for name, read in {"club": self._club, **FIGURE_READERS}.items()}
        self._spool, self._percent = Spool(), 0
        self._lots: dict[str, int] = {}  # by the text that gives their month
        self._lots_of: dict[date, list[int]] = defaultdict(list)
        # Where each person and each lot was first seen: the file's index and the line.
        self._person_seen: list[tuple[int, int]] = []
        self._lot_seen: list[tuple[int, int]] = []
        self._read_all()

    @property
    def months(self) -> list[date]:
        return sorted(self._lots_of)

    def rows(self, month: date) -> list[ListedRow]:
        """The month's rows as the files have them, also those with no rating and those that repeat an id."""
        numbers, width = self._spool.read(self._lots_of.get(month, ())), len(ListedRow._fields)
        people, clubs, *figures, files, lines = (numbers[place::width] for place in range(width))
        names = [file.name for file in self._files]
        columns: list[Iterable[Any]] = [
            map(self._people.__getitem__, people),
            [self._clubs[club] if club > 0 else "" for club in clubs],
            *([None if value == EMPTY else value for value in column] for column in figures),
            map(names.__getitem__, files),
            lines,
        ]
        return list(map(partial(tuple.__new__, ListedRow), zip(*columns, strict=True)))  # quicker than _make

    def ratings(self, month: date) -> tuple[list[RegisterRow], Sequence[int]]:
        """Of the month's rows, only the people and their ratings, which are `EMPTY` where they have none."""
        numbers, width = self._spool.read(self._lots_of.get(month, ())), len(ListedRow._fields)
        return list(map(self._people.__getitem__, numbers[::width])), numbers[1 + RATING :: width]

    def _read_all(self) -> None:
        total, done, left_out = sum(file.size for file in self._files) or 1, 0, list[str]()
        for index, file in enumerate(self._files):
            self._percent, done = 40 * done // total, done + file.size
            named = month_in_name(file.name, self._today.year)
            try:
                with file.open() as stream:
                    for table, rows in tables_in(stream, self._code_page, is_dated=bool(named)):
                        self.remarks += table.in_words()
                        self._read_rows(index, table, rows, named)
            except NoList as error:  # A folder of lists often holds a letter or a picture too.
                (self._faults if named else left_out).append(f"{file.name}: {error}")
            except (ActError, SheetError) as error:
                self._faults.append(
                    str(error) if str(error).startswith(file.name) else f"{file.name}: {error}"
                )
            if len(self._faults) > MAX_FAULTS_SHOWN:
                raise ActError(*self._faults[:MAX_FAULTS_SHOWN], closing=_("The rest was not read."))
        for layout in self._layouts.values():
            self._read_people(layout)
        self._read_months()
        if self._faults or not self._lots_of:
            raise ActError(*self._faults or left_out or [_("There is no list in these files.")])
        self.remarks = [*dict.fromkeys(self.remarks), *(_("Left out: %s") % cause for cause in left_out)]

    def _read_rows(self, index: int, table: Table, rows: NumberedRows, named_month: str) -> None:
        layout, width = self._layouts.setdefault(tuple(table.headings), _Layout(table)), len(table.headings)
        if "month" not in table.columns and not named_month:
            text = _("Which month is this list of? Name the file like 2019-07.csv, or add a column month.")
            raise ActError(text)
        # Each row gets two more cells: an empty one for columns that the file lacks, and the name's month.
        padding, month_place = [*[""] * (width + 1), named_month], table.columns.get("month", width + 1)
        person_of = itemgetter(*layout.places, width)
        figures_of = itemgetter(*(table.columns.get(column, width) for column in self._columns))
        people, lots, held, columns = layout.people, self._lots, self._spool.held, [*self._columns.values()]
        for line, row in rows:
            if not line % ROWS_HELD:
                self._write()
            if len(row) > width and not self._cut(index, line, row, width):
                continue
            row += padding[len(row) :]
            figures = list(map(_Read.__getitem__, columns, figures_of(row)))
            if (figures[RATING] == EMPTY or FAULTY in figures) and not self._is_sound(
                index, line, row, table
            ):
                if len(self._faults) > MAX_FAULTS_SHOWN:
                    return
                continue
            if (person := people.get(cells := person_of(row))) is None:
                person = people[cells] = len(self._person_seen)
                self._person_seen.append((index, line))
            if (lot := lots.get(row[month_place])) is None:
                lot = lots[row[month_place]] = self._new_lot(index, line)
            held[lot].extend((person, *figures, index, line))
        self._write()

    def _cut(self, index: int, line: int, row: list[str], width: int) -> bool:
        """Drop the cells after the last heading, if they are empty."""
        if is_faulty := any(map(plain, row[width:])):
            self._fault(
                index, line, _("there are more cells than headings; put a text with a comma in quotes")
            )
        del row[width:]
        return not is_faulty

    def _is_sound(self, index: int, line: int, row: list[str], table: Table) -> bool:
        """For a row with no rating or a faulty figure. Subtitles and repeated headings are passed over."""
        cells = [plain(cell) for cell in row[: len(table.headings)]]
        if cells == table.headings:
            return False
        faulty = [
            (place, cause)
            for column, place in table.columns.items()
            if column in self._columns and (cause := self._columns[column].causes.get(row[place]))
        ]
        for place, cause in faulty:
            self._fault(index, line, f"{table.headings[place]} “{cells[place][:100]}”: {cause}")
        return not faulty and bool(cells[table.columns["id"]]) and sum(map(bool, cells)) > 1

    def _fault(self, index: int, line: int, cause: str) -> None:
        self._faults.append(f"{self._files[index].name}: {Fault(line, cause)}")

    def _club(self, name: str) -> int:
        self._clubs.append(words(120)(name))
        return len(self._clubs) - 1

    def _new_lot(self, index: int, line: int) -> int:
        if len(self._lots) >= MAX_LISTS:
            text = _("There are more than %(limit)s lists. Does the column month hold something else?")
            raise ActError(text % {"limit": MAX_LISTS})
        self._lot_seen.append((index, line))
        return self._spool.new_lot()

    def _write(self) -> None:
        progress(gettext_noop("Reading the files"), self._percent)
        self._spool.write()

    def _read_people(self, layout: _Layout) -> None:
        """Read the cells as the register's, with the person's index in place of a line."""
        body = [(person, [plain(cell) for cell in cells[:-1]]) for cells, person in layout.people.items()]
        columns = {column: place for place, column in enumerate(layout.columns)}
        table, faults = Table(layout.headings, columns, body, 0), Faults()
        for person, record in table.records(column_readers(table, self._today), faults):
            self._people[person] = row = row_from(person, record, faults, needs_name=False)
            if not row.id and not (faults.found and faults.found[-1].line == person):
                faults.add(person, _("the id is missing"))
        for person, cause in faults.found:
            self._fault(*self._person_seen[person], cause)

    def _read_months(self) -> None:
        texts = {cell: plain(cell) for cell in self._lots}
        readings = months_of_column(set(texts.values()), self._today.year)
        for cell, lot in self._lots.items():
            if len(months := readings[texts[cell]]) == 1:
                self._lots_of[min(months)].append(lot)
            else:
                cause = _("the month “%(month)s” is not clear; write it as YYYY-MM")
                self._fault(*self._lot_seen[lot], cause % {"month": texts[cell][:100]})
