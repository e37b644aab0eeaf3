"""Newcomers' games as a file of rows. No ORM."""

import re
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from federation.acts import ActError
from players.importing.headings import NEWCOMERS, REGISTER
from players.importing.register_file import read_rating
from players.importing.table_file import Faults, Readers, day_reader, read_table, words

HALF_POINTS = {"1": 2, "0": 0} | dict.fromkeys(("½", "1/2", "=", "0.5", "0,5", ".5", "0.50", "0,50"), 1)
NAME_COLUMNS = ("last_name", "first_name", "name", "full_name")
HEADINGS = NEWCOMERS | {word: column for word, column in REGISTER.items() if column in NAME_COLUMNS}


@dataclass
class GameRow:
    line: int
    id: str
    event: str
    score: int
    opponent_rating: int | None
    day: date | None
    month: date | None  # of the list; it takes precedence over the day
    name: str  # as much of it as the file gives


def read_games(data: bytes, code_page: str, today: date) -> tuple[list[GameRow], list[str]]:
    """Return the rows, and remarks on how the columns were read. An `ActError` lists the faults by line."""
    table = read_table(data, code_page, HEADINGS, {"id"})
    columns = table.columns.keys() if table else set()
    if not (table and columns >= {"event", "opponent_rating", "score"} and columns & {"date", "month"}):
        text = _("This file needs a heading row with id, date or month, event, opponent_rating and score.")
        raise ActError(text, *(table.in_words() if table else ()))
    read_day = day_reader(table.cells("date"), today)
    read_month_day = day_reader(table.cells("month"), today)  # Spreadsheets turn a month into a day.
    readers: Readers = {
        "id": words(20),
        "event": words(200),
        "score": _score,
        "opponent_rating": read_rating,
        "date": lambda text: (None, month) if (month := _month(text)) else (read_day(text), None),
        "month": lambda text: _month(text) or read_month_day(text).replace(day=1),
    } | dict.fromkeys(NAME_COLUMNS, words(160))
    rows, faults = [], Faults()
    first_lines: dict[object, int] = {}
    cells, understood = dict(table.body), set(table.columns.values())
    for line, record in table.records(readers, faults):
        if not (record.keys() >= {"id", "event", "score"} and record.keys() & {"date", "month"}):
            faults.add(line, _("every game needs an id, a date or month, an event and a score"))
            continue
        day, month = record.get("date") or (None, None)
        game = record["id"], record["event"], record["score"], record.get("opponent_rating")
        name = " ".join(filter(None, map(record.get, NAME_COLUMNS)))
        rows.append(row := GameRow(line, *game, day, record.get("month") or month, name))
        ignored = (cell for place, cell in enumerate(cells[line]) if cell and place not in understood)
        texts = (" ".join(text.casefold().split()) for text in (row.event or "", *ignored))
        as_read = row.id, row.score, row.opponent_rating, row.day, row.month, *texts
        if None not in record.values() and (first := first_lines.setdefault(as_read, line)) != line:
            text = _(
                "this is line %(line)s again; if it is another game, add a column with each game's round"
            )
            faults.add(line, text % {"line": first})
    faults.raise_if_any()
    if not rows:
        raise ActError(_("This file has no games."))
    return rows, table.in_words()


def _month(text: str) -> date | None:
    year, month = r"(?P<year>(19|20)\d\d)", r"(?P<month>0?[1-9]|1[0-2])"
    found = re.fullmatch(f"{year}[-/]{month}", text) or re.fullmatch(f"{month}[-/.]{year}", text)
    return date(int(found["year"]), int(found["month"]), 1) if found else None


def _score(text: str) -> int:
    if text not in HALF_POINTS:
        raise ValueError(_("write the player's own score as 1, ½ or 0, and leave out forfeits"))
    return HALF_POINTS[text]
