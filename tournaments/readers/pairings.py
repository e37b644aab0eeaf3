"""A crosstable has each game twice. Join the two sides, and find where they disagree."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from federation.rulebooks.results import PAIRED_RESULTS, RESULTS, SHORT_OF_A_POINT
from tournaments.readers.report import Bye, Fault, Game, Player, Report, UnreadableError

UNPAIRED = (
    dict.fromkeys("1WFU", "bye-1")
    | dict.fromkeys("=DH", "bye-1/2")
    | dict.fromkeys("0LZ", "bye-0")
    | {"+": "+", "-": "-"}
)
PAIRED = {("+", "-"): "+-", ("-", "+"): "-+", ("-", "-"): "--", ("", ""): "*"} | {
    (white, black): result
    for white in "1=0WDL"
    for black in "1=0WDL"
    if (result := f"{white}-{black}".replace("=", "1/2")) in PAIRED_RESULTS
}
# The codes that say that no game was played, each as that side's part in a forfeit.
_AS_FORFEIT = dict.fromkeys("+FUW", "+") | dict.fromkeys("-ZHL", "-")


class PlayerRound(NamedTuple):
    """One player's round, in TRF's letters whatever the file's format."""

    opponent: int | None
    colour: str  # "w", "b" or unknown
    score: str  # one of 1 = 0 + - W D L F H U Z, or none yet


class PlayerRounds(NamedTuple):
    line: int
    player: Player
    cells: dict[int, PlayerRound | None]  # by round; None where the reader has reported a fault


def join_rows(rows: list[PlayerRounds], faults: list[Fault]) -> Report:
    """Build the report, or raise UnreadableError with the given faults and those found here."""
    faults = [*faults, *_numbers_used_twice(rows)]
    uses = Counter(row.player.number for row in rows)
    rows = [row._replace(cells=dict(row.cells)) for row in rows]
    by_number = {row.player.number: row for row in rows}
    report = Report([by_number[number].player for number in sorted(by_number)], [])
    report.warnings += _settle_slips(by_number)
    missing = set()
    for row in rows:
        number = row.player.number
        for round_, cell in row.cells.items():
            if cell is None or uses[number] > 1 or uses[cell.opponent or 0] > 1:
                continue
            if cell.opponent is None:
                if cell.score in UNPAIRED:
                    report.byes.append(Bye(round_, number, UNPAIRED[cell.score]))
            elif cell.opponent in by_number:
                found = _join(round_, row, cell, by_number[cell.opponent])
                if isinstance(found, Game):
                    report.games.append(found)
                elif found:
                    faults.append(found)
            elif cell.opponent not in missing:
                missing.add(cell.opponent)
                faults.append(_missing_opponent(round_, row, cell))
    if not faults and not report.games:
        faults.append(Fault(None, _("This file lists players, but no games.")))
    if faults:
        raise UnreadableError(faults)
    report.games.sort()
    report.byes.sort()
    report.warnings += short_score_warnings(report)
    return report


def no_opponent_warning(line: int) -> str:
    return _("Line %(line)s names no opponent, so it is read as a bye and is not rated.") % {"line": line}


def _settle_slips(rows: dict[int, PlayerRounds]) -> Iterator[str]:
    """Make the two sides agree where their difference touches no played result, and warn of each."""
    for number, row in rows.items():
        for round_, cell in row.cells.items():
            other = rows.get(cell.opponent or 0) if cell else None
            if cell is None or other is None or other is row:
                continue
            reply = other.cells.get(round_, PlayerRound(None, "", ""))
            if reply is None or reply.opponent not in (number, None):
                continue
            warnings = []
            if scores := _forfeit_scores(cell, reply):
                cell, reply = cell._replace(score=scores[0]), PlayerRound(number, reply.colour, scores[1])
                warnings.append(
                    _(
                        "In round %(round)s, %(player)s and %(other)s are paired, but one has a bye or is "
                        "absent. This is read as a forfeit."
                    )
                )
            if reply.opponent and cell.colour and cell.colour == reply.colour:
                cell, reply = cell._replace(colour=""), reply._replace(colour="")
                warnings.append(
                    _(
                        "In round %(round)s, %(player)s and %(other)s have the same colour. The colours of "
                        "this game are left unknown."
                    )
                )
            for warning in warnings:
                row.cells[round_], other.cells[round_] = cell, reply
                yield warning % {"round": round_, "player": _named(row.player), "other": _named(other.player)}


def _forfeit_scores(cell: PlayerRound, reply: PlayerRound) -> tuple[str, str] | None:
    """The two sides of a forfeit, if the cells agree that no game was played but not on how to write it."""
    if reply.opponent is None:
        return ("+", "-") if cell.score == "+" else None
    if (cell.score, reply.score) in PAIRED or not {cell.score, reply.score} <= _AS_FORFEIT.keys():
        return None
    own, other = _AS_FORFEIT[cell.score], _AS_FORFEIT[reply.score]
    if own == other == "+":  # A full-point bye does not beat a forfeit win.
        own, other = ("+" if each.score == "+" else "-" for each in (cell, reply))
        return (own, other) if own != other else None
    return own, other


def points_warnings(report: Report) -> list[str]:
    """Name the players whose points column disagrees with their results."""
    scored: Counter[int] = Counter()
    for game in report.games:
        scored[game.white] += RESULTS[game.result].white
        scored[game.black] += RESULTS[game.result].black
    for bye in report.byes:
        scored[bye.player] += RESULTS[bye.result].white
    warning = _(
        "The file gives %(player)s a total of %(stated)g, but the results add up to %(scored)g. "
        "The results are used."
    )
    return [
        warning % {"player": _named(each), "stated": each.half_points / 2, "scored": scored[each.number] / 2}
        for each in report.players
        if each.half_points is not None and each.half_points != scored[each.number]
    ]


def _named(player: Player) -> str:
    return _("%(name)s (no. %(number)s)") % {"name": player.name, "number": player.number}


def _numbers_used_twice(rows: list[PlayerRounds]) -> Iterator[Fault]:
    first_lines: dict[int, int] = {}
    for row in rows:
        first = first_lines.setdefault(row.player.number, row.line)
        if first != row.line:
            cause = _("Start number %(number)s is already used on line %(line)s.")
            yield Fault(row.line, cause % {"number": row.player.number, "line": first})


def _missing_opponent(round_: int, row: PlayerRounds, cell: PlayerRound) -> Fault:
    cause = _(
        "In round %(round)s, %(player)s meets no. %(number)s, who is not in the file. "
        "The number is wrong, or the file is cut off."
    )
    values = {"round": round_, "player": _named(row.player), "number": cell.opponent}
    return Fault(row.line, cause % values)


def _join(round_: int, row: PlayerRounds, cell: PlayerRound, other: PlayerRounds) -> Game | Fault | None:
    """Return the game or a fault, or None if it is handled with the opponent's row."""
    number, other_number = row.player.number, other.player.number
    reply = other.cells.get(round_, PlayerRound(None, "", ""))
    if reply is None:
        return None
    if other is row:
        cause = _("In round %(round)s, %(player)s is paired against themself.")
    elif reply.opponent is None:
        cause = _(
            "In round %(round)s, %(player)s meets %(other)s, who has no opponent in that round "
            "on line %(line)s."
        )
    elif reply.opponent != number:
        cause = _(
            "In round %(round)s, %(player)s meets %(other)s, who meets no. %(third)s instead "
            "on line %(line)s."
        )
    elif number > other_number:
        return None
    elif (cell.score, reply.score) not in PAIRED:
        cause = _score_fault(cell.score, reply.score)
    elif cell.colour == "b" or reply.colour == "w":
        return Game(round_, other_number, number, PAIRED[reply.score, cell.score])
    else:
        colours_known = bool(cell.colour or reply.colour)
        return Game(round_, number, other_number, PAIRED[cell.score, reply.score], colours_known)
    values = {
        "round": round_,
        "player": _named(row.player),
        "other": _named(other.player),
        "line": other.line,
        "third": reply.opponent,
        "score": cell.score,
        "reply": reply.score,
    }
    return Fault(row.line, cause % values)


def _score_fault(score: str, reply: str) -> str:
    if {score, reply} <= {"1", "+", "W"}:
        return _("In round %(round)s, both %(player)s and %(other)s won their game.")
    if not score or not reply:
        return _("In round %(round)s, only one of %(player)s and %(other)s has a result.")
    return _(
        "In round %(round)s, %(player)s has “%(score)s” and %(other)s has “%(reply)s”, "
        "which cannot be the result of one game."
    )


def short_score_warnings(report: Report) -> Iterator[str]:
    names = {player.number: _named(player) for player in report.players}
    for game in report.games:
        if game.result in SHORT_OF_A_POINT:
            in_round = _(
                "In round %(round)s, %(white)s against %(black)s ended %(result)s. "
                "Each is rated on their own score."
            )
            roundless = _("%(white)s against %(black)s ended %(result)s. Each is rated on their own score.")
            yield (in_round if game.round else roundless) % {
                "round": game.round,
                "white": names[game.white],
                "black": names[game.black],
                "result": game.result.replace("1/2", "½"),
            }
