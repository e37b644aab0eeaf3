"""Which games of a part's file are its own, and which belong to the event's other parts.

A file *restates* a part if it holds most of its games. Then a game of that part which the file lacks,
and a new one that stands in its place, are one game: the difference is a correction to that part.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from tournaments.models import Report
from tournaments.reports import same_games
from tournaments.reports.same_games import Compared, Comparer, Pairs, own_games, pair, paired

BEYOND_CHANCE = 6  # So many games with the same round, players, colours and result are the same games.
# What can stand in place of a game: another result, another round, a reserve, or two reserves.
SAME_PLAYERS = (same_games.by_pairing, same_games.by_sides_with_no_round)
REPLACEMENTS = (
    *SAME_PLAYERS,
    same_games.by_outcome_and_colours,
    same_games.by_a_side_and_day,
    same_games.by_a_sides_score,
    same_games.by_a_side,
    same_games.by_round,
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
    met_before: list[Compared] = field(default_factory=list)  # likewise, where there is no round to go by
    later: list[Compared] = field(default_factory=list)  # that a part which is sent again cannot gain
    is_another_file: bool = False  # it is sent again, and lacks most of the version before


class _Matched(NamedTuple):
    """Another version's games, with their rounds as this file counts them."""

    report: Report
    same: Pairs
    missing: list[Compared]
    rest: list[Compared]  # of the file
    later: list[Compared]  # and those that it dates after this version's last day
    postponed: set[int]  # the keys of those in the rest that this version left for later
    is_restated: bool


class _File:
    def __init__(self, report: Report) -> None:
        self.report, self.comparer = report, Comparer(report)
        self.games = self.comparer.games
        self.owner: dict[int, int] = {}  # the part, by a game's key

    def free(self, games: Iterable[Compared], part: int) -> list[Compared]:
        """Two versions of one part hold the same games, two parts never."""
        return [game for game in games if self.owner.get(game.game.pk, part) == part]

    def give(self, pairs: Pairs, part: int) -> None:
        self.owner |= {new.game.pk: part for _old, new in pairs}

    def match(self, other: Report, *, may_renumber: bool) -> _Matched | None:
        if counts_afresh(self.report, self.games, other, theirs := self.comparer.games_of(other)):
            return None
        theirs, free = same_games.on_equal_terms(theirs, self.free(self.games, other.part))
        rounds = {game.round for game in own_games(theirs)} - {0}
        may_renumber = bool(rounds) and (may_renumber or not rounds.isdisjoint(game.round for game in free))
        if may_renumber:
            theirs = _shifted(theirs, _offset(own_games(theirs), free))
        own = own_games(theirs)
        last_day = max([other.last_day, *(game.game.day or date.min for game in own)])
        later = [game for game in free if (game.game.day or date.min) > last_day]
        same, missing, rest = same_games.same_in(
            own, [game for game in free if (game.game.day or date.min) <= last_day]
        )
        self.give(same, other.part)
        moved = pair(missing, rest, same_games.by_outcome)[0] if may_renumber else []
        last_round = max((game.round for game in own), default=0)
        left = [
            game
            for game in theirs
            if game.is_unfinished or (game.game.in_other_part and 0 < game.round <= last_round)
        ]
        waiting = [game for game in rest if all(old.pairing != game.pairing for old in missing)]
        postponed = {new.game.pk for _old, new in pair(left, waiting + later, lambda game: [game.pairing])[0]}
        is_restated = 2 * len(paired(new for _old, new in same + moved)) > len(paired(own))
        return _Matched(other, same, paired(missing), rest, later, postponed, is_restated)

    def replacements(self, matched: _Matched, *last: same_games.Keys) -> tuple[Pairs, list[Compared]]:
        rest, later = (
            [
                game
                for game in self.free(paired(games), matched.report.part)
                if game.game.pk not in matched.postponed
            ]
            for games in (matched.rest, matched.later)
        )
        passes = (*REPLACEMENTS, *last) if matched.is_restated else (same_games.by_pairing,)
        pairs, dropped, _rest = pair(matched.missing, rest, *passes)
        if matched.is_restated:  # Only the day may differ.
            redated, dropped, _later = pair(dropped, later, same_games.by_outcome_and_colours)
            pairs += redated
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
    matches = _match_all(file, [*versions[-1:], *others, *versions[:-1]])
    own = [matched for matched in matches if matched.report.part == report.part]
    theirs = [matched for matched in matches if matched.report.part != report.part]
    kept = _keep_own_games(file, own, found)
    found.is_another_file = any(
        each not in kept for each in versions if each.state == Report.State.APPROVED or each == versions[-1]
    )
    seats = _leave_to_other_parts(file, theirs, found)
    found.not_own = {key for key, part in file.owner.items() if part != report.part}
    fresh = [game for game in file.games if game.game.pk not in file.owner]
    if versions:
        postponed = {key for matched in own if leaves_postponed for key in matched.postponed}
        later = [game for game in fresh if game.game.pk in postponed or not may_gain(game)]
        found.not_own |= {game.game.pk for game in later}
        found.later = [game for game in paired(later) if not game.is_unfinished]
    gained = [game for game in paired(fresh) if game.game.pk not in found.not_own]
    found.clashes = [game for game in gained if not seats.isdisjoint(_seats([game]))]
    found.met_before = _met_before(theirs, {game.game.pk for game in gained})
    return found


def _match_all(file: _File, claims: Sequence[Report]) -> list[_Matched]:
    """Approved versions have the first claim to a game, then the others in their order."""
    matches: list[_Matched] = []
    for other in sorted(claims, key=lambda each: each.state != Report.State.APPROVED):
        # Once a file is known to hold all games so far, another part may have counted its rounds from 1.
        may_renumber = other.part != file.report.part and any(each.is_restated for each in matches)
        if matched := file.match(other, may_renumber=may_renumber):
            matches.append(matched)
    return sorted(matches, key=lambda matched: matched.report.version)


def _keep_own_games(file: _File, own: Iterable[_Matched], found: Overlap) -> set[Report]:
    """Returns the versions of which at least half is kept."""
    kept = set()
    for matched in own:
        pairs, dropped = file.replacements(matched)
        found.moved |= {new.game.pk for old, new in pairs if old.round != new.round or new in matched.later}
        if len(dropped) <= len(matched.same) + len(pairs):
            kept.add(matched.report)
    return kept


def _leave_to_other_parts(file: _File, theirs: Sequence[_Matched], found: Overlap) -> set[tuple[int, object]]:
    """Differences are told from each part's newest version. Returns who plays there, in which round."""
    newest, seats = {matched.report.part: matched for matched in theirs}, set()
    for matched in theirs:
        part = matched.report.part
        pairs, dropped = file.replacements(matched, same_games.by_sides)
        if matched is not newest[part]:
            continue
        seats |= _seats([*(old for old, _new in matched.same), *matched.missing])
        found.differences += [Difference(part, old, new) for old, new in pairs]
        if matched.is_restated:
            found.differences += [Difference(part, old, None) for old in dropped]
        else:
            found.doubtful += paired(new for _old, new in matched.same)
    return seats


def _met_before(theirs: Iterable[_Matched], gained: set[int]) -> list[Compared]:
    """New games that may be old ones, corrected. With no day, reversed colours make a return game."""
    found: dict[int, Compared] = {}
    for matched in theirs:
        games = [game for game in matched.rest if game.game.pk in gained and not game.round]
        pairs = pair(
            matched.missing,
            games,
            same_games.by_sides,
            same_games.by_a_side_and_day,
            allow=lambda old, new: bool(new.game.day) or same_games.keeps_colours(old, new),
        )[0]
        found |= {new.game.pk: new for _old, new in pairs}
    return list(found.values())


def _seats(games: Iterable[Compared]) -> set[tuple[int, object]]:
    return {(game.round, side) for game in paired(games) if game.round for side in game.sides}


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


def counts_afresh(
    report: Report, games: Sequence[Compared], other: Report, theirs: Sequence[Compared]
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
    earlier, games = same_games.on_equal_terms(own_games(theirs), games)
    same, _missing, rest = pair(earlier, games, same_games.exactly, allow=same_games.keeps_colours)
    if 2 * len(same) <= len(earlier):
        return True
    # The same games with later days: a part's days are corrected, or the header has only the new rounds'.
    is_by_chance = len(same) < BEYOND_CHANCE and (first_round in schedule or not rest)
    is_dated_game_by_game = not first_round
    return other.part != report.part and (is_by_chance or is_dated_game_by_game)
