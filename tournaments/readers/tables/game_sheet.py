"""A row for each game: the plain sheet of games, and a pairing list with a title above each round."""

import re
from datetime import date, timedelta

from django.utils.translation import gettext as _

from federation.files.dates import readings
from federation.files.sheets import Sheet
from tournaments.readers import spellings
from tournaments.readers.days import WRITTEN_DAY
from tournaments.readers.game_list import Pairing, gather
from tournaments.readers.limits import MAX_TITLE_LENGTH
from tournaments.readers.report import Fault, Report
from tournaments.readers.spellings import Side
from tournaments.readers.tables.further_columns import FurtherColumns
from tournaments.readers.tables.headings import ROUND, Header, cell
from tournaments.readers.tables.unused import Unused

TEMPLATE = ("Round", "Date", "White", "Black", "Result", "White ID", "Black ID")

_IDS = ("number", "fide_id", "national_id")
PLAYER_MEANINGS = (
    "name",
    *_IDS,
    "rating",
    "fide_rating",
    "federation",
    "title",
    "sex",
    "birth_date",
    "birth_year",
)
_ROUND_TITLE = re.compile(
    rf"(?:{ROUND}\.? ?(?P<after>\d{{1,4}})\b|(?P<before>\d{{1,4}})[.°º]? ?{ROUND}\b)(?P<rest>.*)",
    re.IGNORECASE,
)
_ROUND_CELL = re.compile(rf"(?:{ROUND}\.? ?)?(?P<round>\d{{1,4}})(?:[.,]\d*)*(?: ?{ROUND})?", re.IGNORECASE)


def read(rows: Sheet, at: int, unused: Unused) -> Report:
    header = Header(rows[at])
    pairings, faults, further = [], [], FurtherColumns(unused)
    round_, day = None, ""
    for line, row in enumerate(rows, 1):
        if not any(row):
            continue
        white, black = _side(header, row, 0), _side(header, row, 1)
        values = header.values(row)
        named = any(side["name"] not in ("", row[0]) for side in (white, black))
        is_game = line > at + 1 and named and bool(values["result"] or header.has("round"))
        if not is_game and (title := round_title(row)):
            round_, day = title
        elif line <= at + 1:
            continue
        elif spellings.result(values["result"]) not in ("1-0", "0-1") and Header(row).lists_games:
            header = Header(row)
        elif white["name"] or black["name"] or _is_damaged_game(row, values):
            written = values.get("round", "").strip("?-")
            if not (found := _ROUND_CELL.fullmatch(written)) and written:
                faults.append(Fault(line, _("“%(text)s” is not a round's number.") % {"text": written}))
            own_round = int(found["round"]) or None if found else round_
            own_day = _day(values.get("date", "")) or day
            game = Pairing(line, own_round, own_day, white, black, values["result"])
            pairings.append(further.read(header, row, game))
        else:
            unused.add_line(line, row)
    report = gather(pairings, faults)
    further.add_to(report)
    return report


def round_title(row: list[str]) -> tuple[int | None, str] | None:
    """The round and its written day, if the row reads like "Round 1 on 2027/03/25"."""
    title = _ROUND_TITLE.match(" ".join(filter(None, row))[:MAX_TITLE_LENGTH])
    if not title:
        return None
    day = next(filter(readings, WRITTEN_DAY.findall(title["rest"])), "")
    return int(title["after"] or title["before"]) or None, day


def _day(text: str) -> str:
    """A spreadsheet's date that lost its format is a count of days."""
    return str(date(1899, 12, 30) + timedelta(int(text))) if re.fullmatch(r"[3-6]\d{4}", text) else text


def _is_damaged_game(row: list[str], values: dict[str, str]) -> bool:
    """Whether a row without names is a damaged game, and not a footer."""
    return row[0].isdecimal() or spellings.result(values["result"]) not in (None, "*")


def _side(header: Header, row: list[str], index: int) -> Side:
    """Return White's values for index 0, and Black's for 1.

    If a heading appears twice, its columns follow the order of the White and Black columns.
    """
    colour = ("white", "black")[index]
    side = {}
    for meaning in PLAYER_MEANINGS:
        if own := header.columns.get(colour if meaning == "name" else f"{colour} {meaning}"):
            side[meaning] = cell(row, own[0])
        elif len(both := header.columns.get(meaning, [])) == 2:
            black_first = header.columns.get("black", [0]) < header.columns.get("white", [0])
            side[meaning] = cell(row, both[index ^ black_first])
    return {"name": ""} | side
