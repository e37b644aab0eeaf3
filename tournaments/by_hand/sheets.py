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
    fixture: str = ""


def sheets_of(report: Report, players: int) -> list[Sheet]:
    """In the order in which they are filled. Of a team event, only the matches that were begun."""
    games = list(report.games.order_by("round", "fixture").values_list("round", "fixture", "result"))
    entered = Counter((number, fixture) for number, fixture, _result in games)
    unfinished = {(number, fixture) for number, fixture, result in games if result == "*"}
    if report.kind == Kind.MATCH:
        is_filled = bool(games) and not unfinished
        return [Sheet(_("Match"), _("Enter the match"), "events:match", len(games), is_filled)]

    def of_round(number: int, fixture: str = "") -> Sheet:
        name = _("Round %(number)s") % {"number": number} + (f": {fixture}" if fixture else "")
        button, count = _("Enter round %(number)s") % {"number": number}, entered[number, fixture]
        is_filled = bool(count) and (number, fixture) not in unfinished
        return Sheet(name, button, "events:round", count, is_filled, number, fixture)

    if report.kind == Kind.TEAM:
        return [of_round(number, fixture) for number, fixture in entered if number and fixture]
    sheets = []
    if report.kind == Kind.ROUND_ROBIN and players <= MAX_GRID_PLAYERS and entered.keys() <= {(None, "")}:
        due = comb(players, 2) * scheduled_cycles(players, report.rounds)
        is_filled = len(games) >= due and not unfinished
        sheets.append(Sheet(_("Grid"), _("Enter the grid"), "events:grid", len(games), is_filled))
    if (None, "") not in entered:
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
    games = games_of(report) if report.kind == Kind.MATCH else games_of(report, last.round, last.fixture)
    names: dict[int | None, str] = dict(report.participants.values_list("number", "name"))
    return [
        named_game(game.round, game.result, names[game.white], names.get(game.black, "")) for game in games
    ]
