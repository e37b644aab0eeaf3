"""Which games of a part's file are its own, and which belong to the event's other parts.

A file *restates* a part if it holds most of its games. Then a game of that part which the file lacks,
and a new one that stands in its place, are one game: the difference is a correction to that part.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tournaments import same_games
from tournaments.models import Report
from tournaments.same_games import Compared, Comparer, Pairs, pair

BEYOND_CHANCE = 6  # So many games with the same round, players and result are the same games.
# What can stand in place of a game: another result, another round, a reserve, two reserves, or all of it.
REPLACEMENTS = (
    same_games.by_pairing,
    same_games.by_outcome_and_colours,
    same_games.by_round_and_a_side,
    same_games.by_round,
    same_games.by_sides,
)


class Difference(NamedTuple):
    part: int
    old: Compared
    new: Compared | None


@dataclass
class Overlap:
    is_sent_again: bool = False
    not_own: set[int] = field(default_factory=set)  # the games' keys
    moved: set[int] = field(default_factory=set)  # own games that now stand in another round
    differences: list[Difference] = field(default_factory=list)
    doubtful: list[Compared] = field(default_factory=list)  # repeated, though most of their part is not
    clashes: list[Compared] = field(default_factory=list)  # a player has a game of that round in another part
    later: list[Compared] = field(default_factory=list)  # that a part which is sent again cannot gain
    continues_rounds: bool = False  # the file goes on beyond the rounds in which it clashes


class _Matched(NamedTuple):
    """Another version's games, with their rounds as this file counts them."""

    report: Report
    same: Pairs
    missing: list[Compared]
    postponed: set[object]
    is_restated: bool


class _File:
    def __init__(self, report: Report) -> None:
        self.report, self.comparer = report, Comparer(report)
        self.games = self.comparer.games
        self.owner: dict[int, int] = {}  # the part, by a game's key

    def free_for(self, part: int) -> list[Compared]:
        """Two versions of one part hold the same games, two parts never."""
        return [game for game in self.games if self.owner.get(game.game.pk, part) == part]

    def give(self, pairs: Pairs, part: int) -> None:
        self.owner |= {new.game.pk: part for _old, new in pairs}

    def match(self, other: Report, *, may_renumber: bool) -> _Matched | None:
        theirs = self.comparer.games_of(other)
        own = [game for game in theirs if not game.game.in_other_part]
        if other.part != self.report.part and _counts_afresh(self.report, self.games, other, own):
            return None
        free = self.free_for(other.part)
        shares_rounds = not {game.round for game in own}.isdisjoint(game.round for game in free)
        offset = _offset(own, free) if may_renumber or shares_rounds else 0
        own, theirs = _shifted(own, offset), _shifted(theirs, offset)
        same, missing, rest = pair(own, free, same_games.exactly)
        elsewhere = pair(missing, rest, same_games.by_outcome)[0] if may_renumber or shares_rounds else []
        if any(
            not old.round or not new.round for old, new in elsewhere
        ):  # A grid has no rounds to differ in.
            same, missing, _rest = pair(own, free, same_games.exactly, same_games.by_outcome)
            elsewhere = []
        self.give(same, other.part)
        last_round = max((game.round for game in own), default=0)
        postponed: set[object] = {
            game.pairing
            for game in theirs
            if game.is_unfinished or (game.game.in_other_part and game.round <= last_round)
        }
        is_restated = 2 * len(_paired(new for _old, new in same + elsewhere)) > len(_paired(own))
        return _Matched(other, same, _paired(missing), postponed, is_restated)

    def replacements(self, matched: _Matched, *passes: same_games.Keys) -> tuple[Pairs, list[Compared]]:
        taken = {new.game.pk for _old, new in matched.same}
        free = [
            game
            for game in _paired(self.free_for(matched.report.part))
            if game.game.pk not in taken
            and (
                game.pairing not in matched.postponed
                or any(old.pairing == game.pairing for old in matched.missing)
            )
        ]
        pairs, dropped, _rest = pair(matched.missing, free, *passes)
        self.give(pairs, matched.report.part)
        return pairs, dropped


def overlap(
    report: Report,
    others: Sequence[Report],
    versions: Sequence[Report],
    may_gain: Callable[[Compared], bool],
    *,
    leaves_postponed: bool,
) -> Overlap:
    """`others` come by part and version. `versions` are this part's own, if it is being sent again."""
    file, found = _File(report), Overlap(is_sent_again=bool(versions))
    own = [matched for version in versions if (matched := file.match(version, may_renumber=False))]
    theirs: list[_Matched] = []
    for other in others:
        # Once a file is known to hold all games so far, another part may have counted its rounds from 1.
        if matched := file.match(other, may_renumber=any(each.is_restated for each in own + theirs)):
            theirs.append(matched)
    for matched in own:
        pairs, _dropped = file.replacements(matched, *REPLACEMENTS[:-1])
        found.moved |= {new.game.pk for old, new in pairs if old.round != new.round}
    newest = {matched.report.part: matched for matched in theirs}
    for matched in theirs:
        part = matched.report.part
        pairs, dropped = file.replacements(
            matched, *(REPLACEMENTS if matched.is_restated else REPLACEMENTS[:1])
        )
        if matched is not newest[part]:
            continue
        found.differences += [Difference(part, old, new) for old, new in pairs]
        if matched.is_restated:
            found.differences += [Difference(part, old, None) for old in dropped]
        else:
            found.doubtful += _paired(new for _old, new in matched.same)
    fresh = [game for game in file.games if game.game.pk not in file.owner]
    found.not_own = {key for key, part in file.owner.items() if part != report.part}
    if versions:
        postponed = set().union(*(matched.postponed for matched in own if leaves_postponed))
        later = [game for game in fresh if game.pairing in postponed or not may_gain(game)]
        found.not_own |= {game.game.pk for game in later}
        found.later = [game for game in _paired(later) if not game.is_unfinished]
    _find_clashes(
        found, [game for game in _paired(fresh) if game.game.pk not in found.not_own], newest.values()
    )
    return found


def _find_clashes(found: Overlap, fresh: list[Compared], parts: Iterable[_Matched]) -> None:
    for matched in parts:
        games = _paired([*(old for old, _new in matched.same), *matched.missing])
        seats = {(game.round, side) for game in games if game.round for side in game.sides}
        clashes = [game for game in fresh if any((game.round, side) in seats for side in game.sides)]
        found.clashes += [game for game in clashes if game not in found.clashes]
        if clashes:
            found.continues_rounds |= max(game.round for game in fresh) > max(game.round for game in games)


def _paired(games: Iterable[Compared]) -> list[Compared]:
    return [game for game in games if game.game.black]


def _shifted(games: list[Compared], offset: int) -> list[Compared]:
    return [game._replace(round=game.round and game.round + offset) for game in games]


def _offset(earlier: Sequence[Compared], games: Sequence[Compared]) -> int:
    """By how much the file counts the other part's rounds higher, if that fits most of its games."""
    rounds = defaultdict(set)
    for game in games:
        rounds[game.outcome].add(game.round)
    votes = Counter(
        number - old.round for old in earlier for number in rounds[old.outcome] if number and old.round
    )
    best = max(votes, key=lambda offset: (votes[offset], -abs(offset), offset), default=0)
    return best if 2 * votes[best] > len(earlier) else 0


def _counts_afresh(
    report: Report, games: Sequence[Compared], other: Report, earlier: Sequence[Compared]
) -> bool:
    """Parts that each count their rounds from 1 are told apart by their days."""
    schedule, first_round = report.schedule, min((game.round for game in games), default=0)
    if first_round in schedule:
        days = [schedule[game.round] for game in games if game.round in schedule]
        is_apart = min(days) > other.last_day or max(days) < other.first_day
    else:
        stated = [str(day) for day in report.stated.get("first_day", ())]
        is_apart = bool(stated) and min(stated) > other.last_day.isoformat()
    if not is_apart:
        return False
    # A cumulative file sometimes gives the days of its new rounds only.
    same, _missing, rest = pair(earlier, games, same_games.exactly)
    return (
        2 * len(same) <= len(earlier) or not rest or (first_round in schedule and len(same) < BEYOND_CHANCE)
    )
