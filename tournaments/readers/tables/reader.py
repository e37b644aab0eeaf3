"""Find the results in a workbook or in text, and hand them to the reader of their layout."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from django.utils.translation import gettext as _

from federation.files.sheets import MAX_CELL_LENGTH, SEPARATORS, Sheet, split_text
from tournaments.readers import spellings, unfit
from tournaments.readers.limits import MAX_COLUMNS, MAX_ROWS, MAX_TITLE_LENGTH
from tournaments.readers.report import Report, unreadable
from tournaments.readers.tables import aligned, crosstable, game_sheet, grid, team_boards
from tournaments.readers.tables.headings import Header
from tournaments.readers.tables.places import read_places
from tournaments.readers.tables.unused import Unused
from tournaments.readers.titles import read_title_rows

MAX_TITLE_ROWS = 100
_AFTER_ROUND = re.compile(
    r"(?:after|at|nach|dopo)(?: der| il)? "
    r"(?:(?:round|runde|turno) (?P<after>\d\d?)\b|(?P<before>\d\d?)\.? (?:round|runde|turn))"
)


def read(sheets: list[Sheet]) -> Report:
    found = [(rows, at) for rows in sheets if (at := header_row(rows)) is not None]
    if len(found) > 1:
        raise unreadable(_("This workbook has results on several sheets. Save or paste the one to be rated."))
    if found:
        return _read_table(*found[0])
    raise unfit.start_list() if lists_players(sheets) else unfit.unknown()


def lists_players(sheets: list[Sheet]) -> bool:
    return any(header.names_players for rows in sheets for _at, header in _headers(rows))


def read_text(text: str) -> Report:
    """Use the first separator that yields a row of known headings."""
    if rows := aligned.vega(text):
        return read([rows])
    top = "\n".join(text[:100_000].splitlines()[:MAX_TITLE_ROWS])
    for separator in SEPARATORS:
        if header_row(split_text(top, MAX_ROWS, separator)) is not None:
            return read([split_text(text, MAX_ROWS, separator)])
    return read([aligned.columns(text) or split_text(top, MAX_ROWS)])


def _headers(rows: Sheet) -> Iterator[tuple[int, Header]]:
    filled = ((at, row) for at, row in enumerate(rows) if any(row))
    return ((at, Header(row)) for at, row in islice(filled, MAX_TITLE_ROWS))


def header_row(rows: Sheet) -> int | None:
    fitting = (
        at for at, h in _headers(rows) if h.lists_games or h.is_crosstable or team_boards.match_in(h.row)
    )
    return next(fitting, None)


def _read_table(rows: Sheet, at: int) -> Report:
    if any(any(row[MAX_COLUMNS:]) for row in rows):
        raise unreadable(_("This table has more than %(limit)s columns.") % {"limit": MAX_COLUMNS})
    header, unused = Header(rows[at]), Unused()
    titles = [" ".join(filter(None, row))[:MAX_CELL_LENGTH] for row in rows[:at] if any(row)]
    for line, row in enumerate(rows[:at], 1):
        unused.add_title(line, row)
    if header.lists_games:
        report = game_sheet.read(rows, at, unused)
    elif not header.is_crosstable:
        report = team_boards.read(rows, at, unused)
    elif crosstable.names_opponents(header, table := read_places(header, rows, at, unused)):
        _check_last_round(titles, header, at + 1)
        report = crosstable.read(header, table)
    else:
        report = grid.read(header, table)
    # Board pairings are read by the places of their columns, whatever the headings.
    if unread := header.unread_ratings(rows[at + 1 :] if header.lists_games or header.is_crosstable else []):
        text = _("The column “%(heading)s” was not read. If it has the ratings, give it the heading “Elo”.")
        report.warnings.append(text % {"heading": unread[0]})
    report.warnings += unused.remarks(named=unread[:1])
    cells = (text for row in rows[at + 1 :] for text in header.rating_cells(row))
    if unread := [text for text in cells if re.search(r"\d{3}", text) and spellings.is_no_rating(text)]:
        report.warnings.append(_("“%(text)s” could not be read as a rating.") % {"text": unread[0][:40]})
    report.name = _event_name(titles)
    read_title_rows(report, [title[:MAX_TITLE_LENGTH] for title in titles])
    return report


def _check_last_round(titles: list[str], header: Header, line: int) -> None:
    found = _AFTER_ROUND.search("".join(titles[-1:]).lower())
    if found and (stated := int(found["after"] or found["before"])) > max(header.numbered):
        cause = _("This table is cut off: its title speaks of round %(round)s, which has no column.")
        raise unreadable(cause % {"round": stated}, line)


def _event_name(titles: list[str]) -> str:
    """Take the name only from a known program's layout, since other title rows may say anything."""
    for above, below in pairwise(titles):
        if "chess-results" in above.lower():
            return below
        if below.lower().startswith("cross table at"):
            return above
    return ""
