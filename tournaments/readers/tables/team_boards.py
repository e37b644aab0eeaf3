"""A team event's board pairings: under each round's title a row for each match, then one for each board."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from federation.files.sheets import Sheet
from federation.rulebooks.results import RESULTS
from federation.rulebooks.text import points
from tournaments.readers import spellings
from tournaments.readers.game_list import NO_NAME, UNKNOWN, Pairing, gather
from tournaments.readers.kinds import set_kind
from tournaments.readers.limits import MAX_COLUMNS, MAX_NAME_LENGTH
from tournaments.readers.report import Fault, Report
from tournaments.readers.spellings import Side, plain_name
from tournaments.readers.tables.game_sheet import PLAYER_MEANINGS, round_title
from tournaments.readers.tables.headings import Header, cell
from tournaments.readers.tables.unused import Unused

_DASHES = ("-", "–", "—", "−")
_BOARD_HEADING = re.compile(r"(?:bo|bd|board|br|brett|sc|scacch(?:iera)?|tav(?:olo)?|میز)\.?", re.IGNORECASE)
_SCORE = re.compile(r"(?P<home>[\d.,½]{0,5}) ?[-:] ?(?P<away>[\d.,½]{0,5})")

Lines = deque[tuple[int, list[str]]]


class Team(NamedTuple):
    name: str
    column: int  # Its players' names stand under its own.
    headings: Header  # of the columns after that one

    def side(self, row: list[str], shift: int = 0) -> Side:
        at = self.column + shift
        values = self.headings.values(row[at + 1 :])
        further = {meaning: values[meaning] for meaning in PLAYER_MEANINGS if meaning in values}
        if self.headings.unread(self.headings.row[:1]):  # "Rating" in some other language
            further.setdefault("rating", cell(row, at + 1))
        return {"title": cell(row, at - 1)} | further | {"name": cell(row, at), "team": self.name}


@dataclass
class Match:
    home: Team
    away: Team
    dash: int  # the column between the teams
    result: int  # the column of the results
    score: str
    boards: list[Pairing] = field(default_factory=list)


def match_in(row: list[str]) -> Match | None:
    """The match that this row heads, if any. Only the row's shape is needed, so any language will do."""
    row = row[:MAX_COLUMNS]
    first = next((at for at, text in enumerate(row) if text), 0)
    dash = next((at for at in range(first + 2, len(row)) if row[at] in _DASHES), None)
    if dash is None or re.search(r"\d", row[first]):
        return None
    has_numbers = all(spellings.whole_number(cell(row, at + 1)) for at in (first, dash))
    header = Header(row)
    if not (has_numbers or _BOARD_HEADING.fullmatch(row[first])) or header.is_crosstable:
        return None
    if header.lists_games or (header.has("white") and header.has("black")):
        return None
    scores = (at for at in range(len(row) - 1, dash + 1, -1) if _SCORE.fullmatch(row[at]))
    result = next(scores, 2 * dash - first)
    home = _team(row, first + 1, dash, first + 2)
    away = _team(row, dash + 1, result, home.column + dash - first)
    return Match(home, away, dash, result, cell(row, result))


def _team(row: list[str], start: int, end: int, usual: int) -> Team:
    """A team's name comes after its number. A bye may have no name, but has its `usual` column."""
    start += bool(spellings.whole_number(cell(row, start)))
    column = next((at for at in range(start, end) if cell(row, at)), usual)
    if Header([cell(row, column)]).has("rating", "fide_rating"):
        column = usual
    return Team(cell(row, column)[:MAX_NAME_LENGTH], column, Header(row[column + 1 : end]))


def read(rows: Sheet, at: int, unused: Unused) -> Report:
    lines: Lines = deque((line, row) for line, row in enumerate(rows, 1) if any(row))
    matches: list[Match] = []
    faults = []
    round_, day = None, ""
    while lines:
        line, row = lines.popleft()
        if match := match_in(row):
            matches.append(match)
        elif (title := round_title(row)) and not (matches and _has_dash(matches[-1], row)):
            round_, day = title
        elif line > at and _is_board(matches[-1], row):
            if board := _board(matches[-1], _rejoined(matches[-1], row, lines)):
                home, away, result, after = board
                matches[-1].boards.append(Pairing(line, round_, day, home, away, result))
                unused.add_line(line, after)
            else:
                cause = _("This board does not fit the columns of its match, or the table is cut off.")
                faults.append(Fault(line, cause))
        elif line > at:
            unused.add_line(line, row)
    pairings = [board for match in matches for board in match.boards]
    _tell_apart(pairings)
    report = gather(pairings, faults)
    # The home player comes first, whatever the colours.
    report.games = [game._replace(colours_known=False) for game in report.games]
    set_kind(report, "", has_teams=True)
    report.warnings += filter(None, map(_score_warning, matches))
    warning = _("%(name)s is read as one player, who plays for several teams: %(teams)s.")
    report.warnings += [
        warning % {"name": player.name, "teams": ", ".join(player.teams)}
        for player in report.players
        if len(player.teams) > 1
    ]
    return report


def _is_board(match: Match, row: list[str]) -> bool:
    """A spreadsheet may have made a date of a board's number, so the number alone does not tell."""
    has_number = re.fullmatch(r"\d+(?:[.,/]\d*)?", next(filter(None, row)))
    return bool(has_number) or _has_dash(match, row) or _has_result(match, row)


def _has_dash(match: Match, row: list[str]) -> bool:
    return cell(row, match.dash) in _DASHES


def _has_result(match: Match, row: list[str]) -> bool:
    return spellings.result(cell(row, match.result)) not in (None, "*")


def _rejoined(match: Match, row: list[str], lines: Lines) -> list[str]:
    """On chess-results a name is a small table of its own, so a browser copies it as a line of its own."""
    for column in (match.home.column, match.away.column):
        if any(row[column:]) or not lines or (column == match.away.column and len(row) > column + 1):
            continue
        name = [text for text in lines[0][1] if text]
        has_name = len(name) == 1 and not re.search(r"\d", name[0]) and name[0] not in _DASHES
        if has_name:
            lines.popleft()
        row = [*(cell(row, at) for at in range(column)), name[0] if has_name else ""]
        if lines and _continues(match, lines[0][1]):
            row += lines.popleft()[1]
    return row


def _continues(match: Match, row: list[str]) -> bool:
    """Whether this is the rest of a board, and not the next board, match or round."""
    starts_board = re.fullmatch(r"\d+[./]\d\d?", row[0]) or _has_dash(match, row)
    return not (starts_board or match_in(row) or round_title(row))


def _board(match: Match, row: list[str]) -> tuple[Side, Side, str, list[str]] | None:
    """The two sides, the result and the cells after it.

    A board may have more columns after each rating than its match.
    """
    dashes = (at for at in range(match.dash, len(row)) if row[at] in _DASHES)
    dash = match.dash if not cell(row, match.dash) and _has_result(match, row) else next(dashes, None)
    if dash is None:
        return None
    shift = dash - match.dash
    sides, result = (match.home.side(row), match.away.side(row, shift)), cell(row, match.result + 2 * shift)
    for side in sides:
        if NO_NAME.fullmatch(side["name"]):
            if spellings.player(0, side).rating and not side["name"]:
                return None
            is_played = spellings.result(result) in ("1-0", "0-1", "1/2-1/2")
            side["name"] = UNKNOWN if is_played else "-"
        elif not any(map(str.isalpha, side["name"])):
            return None
    return *sides, result, row[match.result + 2 * shift + 1 :]


def _tell_apart(pairings: list[Pairing]) -> None:
    """One name in two teams is a reserve, unless it has two ratings or two games in a round.

    Then it gets a line for each team. Both lines can still be matched to one person.
    """
    by_name = defaultdict(list)
    for each in pairings:
        for side in (each.white, each.black):
            by_name[plain_name(side["name"])].append((each.round, side))
    for seats in by_name.values():
        if len({side["team"] for _round, side in seats}) > 1:
            rounds = [round_ for round_, _side in seats if round_]
            ratings = {spellings.player(0, side).rating for _round, side in seats} - {None}
            if len(set(rounds)) < len(rounds) or len(ratings) > 1:
                for _round, side in seats:
                    side["apart"] = side["team"]


def _score_warning(match: Match) -> str:
    """A score that the boards do not add up to may show a missing board."""
    found = _SCORE.fullmatch(match.score)
    stated = [spellings.half_points(text) or 0 for text in found.groups()] if found else []
    results = [RESULTS[spellings.result(board.result) or "*"] for board in match.boards]
    scored = [sum(result.white for result in results), sum(result.black for result in results)]
    if not any(stated) or stated == scored:
        return ""
    warning = _(
        "The file gives %(stated)s for %(home)s – %(away)s, but the boards add up to %(scored)s. "
        "Check that no board is missing."
    )
    teams = {"home": match.home.name, "away": match.away.name}
    return warning % (teams | {"stated": match.score, "scored": " : ".join(map(points, scored))})
