"""Newcomers' games as a file of rows. No ORM."""

import re
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from federation.acts import ActError
from players.importing.headings import NEWCOMERS
from players.importing.register_file import read_rating
from players.importing.table_file import Faults, Readers, day_reader, read_table, words

HALF_POINTS = {"1": 2, "0": 0} | dict.fromkeys(("½", "1/2", "=", "0.5", "0,5", ".5", "0.50", "0,50"), 1)


@dataclass
class GameRow:
    line: int
    id: str
    event: str
    score: int
    opponent_rating: int | None
    day: date | None
    month: date | None  # of the list; it takes precedence over the day


def read_games(data: bytes, code_page: str, today: date) -> tuple[list[GameRow], list[str]]:
    """Return the rows, and remarks on how the columns were read. An `ActError` lists the faults by line."""
    table = read_table(data, code_page, NEWCOMERS, {"id"})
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
    }
    rows, faults = [], Faults()
    first_lines: dict[tuple[str, ...], int] = {}
    for line, cells in table.body:
        written = tuple(filter(None, (cell.strip().casefold() for cell in cells)))
        if written and (first := first_lines.setdefault(written, line)) != line:
            text = _(
                "this is line %(line)s again; if it is another game, add a column with each game's round"
            )
            faults.add(line, text % {"line": first})
    for line, record in table.records(readers, faults):
        if not (record.keys() >= {"id", "event", "score"} and record.keys() & {"date", "month"}):
            faults.add(line, _("every game needs an id, a date or month, an event and a score"))
            continue
        day, month = record.get("date") or (None, None)
        game = record["id"], record["event"], record["score"], record.get("opponent_rating")
        rows.append(GameRow(line, *game, day, record.get("month") or month))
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
