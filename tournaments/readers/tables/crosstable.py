"""A crosstable with a column for each round: chess-results, Swiss-Manager, Vega and Swiss Perfect."""

import re

from django.utils.translation import gettext as _

from tournaments.readers.kinds import set_kind
from tournaments.readers.limits import check_rounds
from tournaments.readers.pairings import (
    PlayerRound,
    PlayerRounds,
    join_rows,
    no_opponent_warning,
    points_warnings,
)
from tournaments.readers.report import Fault, Report, unreadable
from tournaments.readers.spellings import signs, whole_number
from tournaments.readers.tables.headings import Header, cell
from tournaments.readers.tables.places import Place, join_with_fitting_numbers

_SWISS_MANAGER = re.compile(r"(?P<opponent>\d{1,4})(?P<colour>[wbsn]|-(?=[-+]))(?P<score>[-+10=]?)")
_SWISS_PERFECT = re.compile(r"(?P<opponent>\d{0,4}):(?P<score>[-+10=wdl]?)")
_VEGA = re.compile(r"(?P<score>[-+=])(?P<colour>[wbsnf])(?P<opponent>\d{1,4})")
_VEGA_BYE = re.compile(r"(?P<score>[-+=])(?:bye|pab|[fhz]pb)")
_BYE = re.compile(r"-?(?P<score>[10=])|(?P<forfeit>\+)|-{0,3}|bye|spielfrei|riposo")
_TO_PLAYED_SCORE = str.maketrans("+-wdl", "101=0")


def _read_cell(text: str) -> PlayerRound | None:
    """The colour letter stays as written, for `_with_colours` to interpret."""
    text = re.sub(r"^\?+", "0", signs(text).replace(" ", ""))
    if found := _SWISS_MANAGER.fullmatch(text):
        return PlayerRound(int(found["opponent"]) or None, found["colour"].strip("-"), found["score"])
    if found := _SWISS_PERFECT.fullmatch(text):
        score = found["score"].translate(_TO_PLAYED_SCORE) if found["score"].isalpha() else found["score"]
        return PlayerRound(int(found["opponent"] or 0) or None, "", score)
    if found := _VEGA.fullmatch(text):
        if found["colour"] == "f":
            return PlayerRound(int(found["opponent"]) or None, "", found["score"])
        return PlayerRound(
            int(found["opponent"]) or None, found["colour"], found["score"].translate(_TO_PLAYED_SCORE)
        )
    if found := _VEGA_BYE.fullmatch(text):
        return PlayerRound(None, "", found["score"].translate(_TO_PLAYED_SCORE))
    found = _BYE.fullmatch(text)
    return PlayerRound(None, "", found["score"] or found["forfeit"] or "") if found else None


def _is_game(text: str) -> bool:
    found = _read_cell(text)
    return bool(found and found.opponent)


def names_opponents(header: Header, table: list[Place]) -> bool:
    """Whether the cells name opponents. A double grid's "1:0" or "1-+" only looks as if it did."""
    texts = (cell(each.row, columns[0]) for each in table for columns in header.numbered.values())
    return any(_is_game(text) and not re.fullmatch(r"1 ?[-:] ?[-+10=]", signs(text)) for text in texts)


def read(header: Header, table: list[Place]) -> Report:
    _check_columns(header, table)
    faults: list[Fault] = []
    cells = _with_colours([_cells(header, each, faults) for each in table])

    def join(numbers: list[int]) -> Report:
        rows = [
            PlayerRounds(each.line, each.player(n), c)
            for each, n, c in zip(table, numbers, cells, strict=True)
        ]
        return join_rows(rows, faults)

    _check_not_cut_off(table, cells)
    report = join_with_fitting_numbers(header, table, join)
    report.rounds = max(game.round or 0 for game in report.games)
    set_kind(report, "", has_teams=False)
    unnamed = (e for e in table if any(cell(e.row, at[0]).startswith("?") for at in header.numbered.values()))
    report.warnings += [*(no_opponent_warning(each.line) for each in unnamed), *points_warnings(report)]
    return report


def _check_columns(header: Header, table: list[Place]) -> None:
    check_rounds(max(header.numbered), table[0].line)
    rounds = {columns[0] for round_, columns in header.numbered.items() if round_}
    known = rounds.union(*header.columns.values())
    for each in table:
        for column, text in enumerate(each.row):
            if column not in known and len(text) > 2 and ":" not in text and _is_game(text):
                cause = _(
                    "“%(text)s” looks like a game, but its column is not headed with a round of its own."
                )
                raise unreadable(cause % {"text": text}, each.line)


def _check_not_cut_off(table: list[Place], cells: list[dict[int, PlayerRound | None]]) -> None:
    """Raise one error for a table that is cut off. A single stray number is reported on its own line."""
    numbers = {whole_number(each.values.get(key, "")) for each in table for key in ("number", "national_id")}
    opponents = {each.opponent for row in cells for each in row.values() if each and each.opponent}
    missing = sorted(number for number in opponents - numbers if number > len(table))
    if len(missing) > 1:
        cause = _(
            "This table is cut off: it has %(count)s players, but %(missing)s of their opponents are "
            "missing, up to no. %(last)s. Export or copy the whole table."
        )
        raise unreadable(cause % {"count": len(table), "missing": len(missing), "last": missing[-1]})


def _cells(header: Header, place: Place, faults: list[Fault]) -> dict[int, PlayerRound | None]:
    texts = {n: cell(place.row, columns[0]) for n, columns in header.numbered.items() if n}
    cells = {round_: _read_cell(text) for round_, text in texts.items()}
    cause = _(
        "Round %(round)s reads “%(text)s”. It should have the opponent's number, the colour and the "
        "result, like “12w1”."
    )
    faults += [Fault(place.line, cause % {"round": n, "text": texts[n]}) for n in cells if not cells[n]]
    return cells


def _with_colours(cells: list[dict[int, PlayerRound | None]]) -> list[dict[int, PlayerRound | None]]:
    """Normalise the colours: b means white (bianco) only in a table that has n (nero) and no w."""
    letters = {each.colour for row in cells for each in row.values() if each}
    colours = {
        "": "",
        "w": "w",
        "s": "b",
        "n": "b",
        "b": "w" if "n" in letters and "w" not in letters else "b",
    }
    return [
        {n: each._replace(colour=colours[each.colour]) if each else None for n, each in row.items()}
        for row in cells
    ]
