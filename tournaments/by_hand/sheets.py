"""The sheets that a report is entered on, and which of them comes next."""

from collections import Counter
from math import comb
from typing import NamedTuple

from django.utils.translation import gettext as _

from federation.rulebooks.findings import scheduled_cycles
from federation.rulebooks.outcomes import named_game
from federation.rulebooks.text import Message
from tournaments.by_hand.acts import games_of
from tournaments.models import Kind, Report

# These limits keep a form under Django's limit of 1,000 fields.
MAX_GRID_PLAYERS, MAX_SHEET_ROWS = 30, 200


class Sheet(NamedTuple):
    name: str
    button: str
    page: str  # the name of its address
    games: int
    is_filled: bool
    round: int | None = None


def sheets_of(report: Report, players: int) -> list[Sheet]:
    """In the order in which they are filled."""
    games = list(report.games.values_list("round", "result"))
    entered = Counter(number for number, _result in games)
    unfinished = {number for number, result in games if result == "*"}
    if report.kind == Kind.MATCH:
        is_filled = bool(games) and not unfinished
        return [Sheet(_("Match"), _("Enter the match"), "events:match", len(games), is_filled)]

    def of_round(number: int) -> Sheet:
        name = _("Round %(number)s") % {"number": number}
        button, count = _("Enter round %(number)s") % {"number": number}, entered[number]
        is_filled = bool(count) and number not in unfinished
        return Sheet(name, button, "events:round", count, is_filled, number)

    sheets = []
    if report.kind == Kind.ROUND_ROBIN and players <= MAX_GRID_PLAYERS and entered.keys() <= {None}:
        due = comb(players, 2) * scheduled_cycles(players, report.rounds)
        is_filled = len(games) >= due and not unfinished
        sheets.append(Sheet(_("Grid"), _("Enter the grid"), "events:grid", len(games), is_filled))
    if None not in entered:
        sheets += [of_round(number) for number in range(1, report.rounds + 1)]
    return sheets


def next_sheet(report: Report, sheets: list[Sheet]) -> Sheet | None:
    """A part holds only some of the games, so once it has any, its arbiter knows best what is missing."""
    if report.part and any(sheet.games for sheet in sheets):
        return None
    return next((sheet for sheet in sheets if not sheet.is_filled), None)


def saved_last(report: Report) -> list[Message]:
    """The games of the sheet that was saved last, in words, for the arbiter to check."""
    last = report.games.order_by("pk").last()
    if not last:
        return []
    games = games_of(report) if report.kind == Kind.MATCH else games_of(report, last.round)
    names: dict[int | None, str] = dict(report.participants.values_list("number", "name"))
    return [
        named_game(game.round, game.result, names[game.white], names.get(game.black, "")) for game in games
    ]
