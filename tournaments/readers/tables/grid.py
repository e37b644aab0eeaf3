"""A round robin's grid, single or double. It gives neither colours nor rounds."""

import re
from itertools import combinations, pairwise

from django.utils.translation import gettext as _

from tournaments.readers import unfit
from tournaments.readers.kinds import set_kind
from tournaments.readers.limits import check_rounds
from tournaments.readers.pairings import PAIRED, points_warnings, short_score_warnings
from tournaments.readers.report import Fault, Game, Report, UnreadableError, unreadable
from tournaments.readers.spellings import signs
from tournaments.readers.tables.headings import Header, cell
from tournaments.readers.tables.places import Place, join_with_fitting_numbers

# Maps a result that is written for both sides to the score of the row's player.
_OWN_SCORE = {text: text[0] for text in ("1-0", "0-1", "=-=", "1:0", "0:1", "=:=", "+:-", "-:+")}


def read(header: Header, table: list[Place]) -> Report:
    columns = _columns(header)
    texts = [{n: " ".join(cell(each.row, c) for c in columns[n]).strip() for n in columns} for each in table]
    if not any(re.search("[1=+]", signs(text)) for row in texts for text in row.values()):
        raise unfit.start_list()
    if sorted(columns) != list(range(1, len(table) + 1)):
        cause = _(
            "This grid has %(players)s players and %(columns)s columns of results. It is cut off, "
            "or it is a table of rounds that does not name the opponents."
        )
        raise unreadable(cause % {"players": len(table), "columns": len(columns)})
    check_rounds(len(table) - 1, table[0].line)
    texts = _own_scores(texts)

    def join(numbers: list[int]) -> Report:
        fitting = numbers if sorted(numbers) == sorted(columns) else sorted(columns)
        return _join(dict(zip(fitting, table, strict=True)), dict(zip(fitting, texts, strict=True)))

    report = join_with_fitting_numbers(header, table, join)
    report.is_grid = True
    set_kind(report, "round robin", has_teams=False)
    report.warnings += [*short_score_warnings(report), *points_warnings(report)]
    return report


def _columns(header: Header) -> dict[int, list[int]]:
    """A double grid may have two columns under each merged heading."""
    starts = sorted(column for columns in header.numbered.values() for column in columns)
    if len(starts) > 1 and all(b - a == 2 and not header.row[a + 1] for a, b in pairwise(starts)):
        return {n: [c + off for c in columns for off in (0, 1)] for n, columns in header.numbered.items()}
    return dict(header.numbered)


def _own_scores(texts: list[dict[int, str]]) -> list[dict[int, str]]:
    """A cell may hold a whole result, such as `1 - 0`. That is one game, unless other cells hold several."""
    cells = {text for row in texts for text in row.values()}
    whole = {
        text: _OWN_SCORE[plain] for text in cells if (plain := signs(text).replace(" ", "")) in _OWN_SCORE
    }
    others = (text for text in cells - whole.keys() if re.search("[10=+]", signs(text)))
    if any(len(_scores(text) or "") > 1 for text in others):
        return texts
    return [{number: whole.get(text, text) for number, text in row.items()} for row in texts]


def _scores(text: str) -> str | None:
    """Return one character for each game in the cell, or None if the cell cannot be read."""
    scores = re.sub(r"[ /;,:|*.]", "", re.sub(r"(?<=[10=])-(?=[10=])", "", signs(text)))
    return scores if re.fullmatch(r"[-+10=]{0,8}", scores) else None


def _join(table: dict[int, Place], texts: dict[int, dict[int, str]]) -> Report:
    report = Report([table[number].player(number) for number in sorted(table)], [])
    cause = _("%(player)s has a result against themself, so this is not a round robin's grid.")
    faults = [
        Fault(table[player.number].line, cause % {"player": player.name})
        for player in report.players
        if re.search("[1=+]", signs(texts[player.number][player.number]))
    ]
    meetings = []
    for one, other in combinations(report.players, 2):
        text, reply = texts[one.number][other.number], texts[other.number][one.number]
        results = _results(_scores(text), _scores(reply))
        if results is None:
            cause = _(
                "%(player)s has “%(score)s” against %(other)s, who has “%(reply)s”. "
                "These cannot be two sides of the same games."
            )
            values = {"player": one.name, "other": other.name, "score": text, "reply": reply}
            faults.append(Fault(table[one.number].line, cause % values))
        else:
            meetings.append(len(results))
            report.games += [Game(None, one.number, other.number, each, False) for each in results]
    if faults:
        raise UnreadableError(faults)
    if not report.games:
        raise unfit.start_list()
    if empty := max(meetings) * len(meetings) - sum(meetings):
        report.warnings.append(
            _("Games without a result in the grid are left out: %(count)s.") % {"count": empty}
        )
    return report


def _results(scores: str | None, replies: str | None) -> list[str] | None:
    if scores is None or replies is None or len(scores) != len(replies):
        return None
    pairs = list(zip(scores, replies, strict=True))
    return [PAIRED[pair] for pair in pairs] if all(pair in PAIRED for pair in pairs) else None
