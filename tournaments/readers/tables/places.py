"""What crosstables and grids share: a row for each player, and the numbers that stand for them."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _

from federation.files.sheets import Sheet
from tournaments.readers import spellings
from tournaments.readers.chess_titles import fide_title
from tournaments.readers.limits import check_lengths, check_players
from tournaments.readers.report import Player, Report, UnreadableError, unreadable
from tournaments.readers.tables.headings import Header, cell
from tournaments.readers.tables.unused import Unused


class Place(NamedTuple):
    line: int
    values: dict[str, str]
    row: list[str]

    def player(self, number: int) -> Player:
        player = spellings.player(number, self.values)
        check_lengths(player, self.line)
        return player


def read_places(header: Header, rows: Sheet, at: int, unused: Unused) -> list[Place]:
    """The players' rows, without blank rows, footers and repeated headings."""
    found = []
    results = {column for columns in header.numbered.values() for column in columns}
    name = min(header.columns.get("name") or header.columns["surname"])
    repeated = [name, *results]
    # chess-results gives titles no heading. A column with nothing but m, f and w holds the sex.
    unheaded = [cell(row, name - 1) for row in rows[at + 1 :]] if name and not header.row[name - 1] else []
    has_titles = any(fide_title(text) and text.lower() not in spellings.SEXES for text in unheaded)
    for line, row in enumerate(rows[at + 1 :], at + 2):
        if not any(row) or all(cell(row, n) == header.row[n] for n in repeated):
            continue
        values = header.values(row)
        if has_titles:
            values.setdefault("title", cell(row, name - 1))
        has_number = any(spellings.whole_number(values.get(meaning, "")) for meaning in ("number", "rank"))
        has_results = any(text and column in results for column, text in enumerate(row))
        if spellings.name(values) and (has_number or has_results):
            found.append(Place(line, values, row))
            unused.add_player(line, header, row)
        elif has_number and has_results:
            raise unreadable(_("This row has results, but no name."), line)
        else:
            unused.add_line(line, row)
    check_players(len(found))
    return found


def join_with_fitting_numbers(
    header: Header, table: list[Place], join: Callable[[list[int]], Report]
) -> Report:
    """Opponents may be given by start number, rank or id. Try each until both sides of all games agree."""
    numberings = [list(range(1, len(table) + 1))]
    leading = min(("rank", "number"), key=lambda meaning: header.columns.get(meaning, [len(header.row)]))
    for meaning in ("number", "rank", "national_id"):
        numbers = [spellings.whole_number(each.values.get(meaning, "")) or 0 for each in table]
        if all(0 < number < 10_000 for number in numbers) and len(set(numbers)) == len(numbers):
            numberings.insert(0 if meaning == leading else len(numberings), numbers)
    errors = []
    for numbering in dict.fromkeys(map(tuple, numberings)):
        try:
            return join(list(numbering))
        except UnreadableError as error:
            errors.append(error)
    raise min(errors, key=lambda error: len(error.faults))
