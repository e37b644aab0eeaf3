"""Which games of a part's file are its own, and which belong to the event's other parts.

A file *restates* a part if it holds most of that part's games. If such a file lacks one of them and has a new
game in its place, the two count as one game, and the difference is a correction to that part.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from tournaments.models import Report
from tournaments.reports import same_games
from tournaments.reports.same_games import Compared, Comparer, Pairs, own_games, pair, without_byes

# This many games with equal rounds, players, colours and results are no coincidence.
SAME_GAMES_BEYOND_CHANCE = 6
# Passes that find a game's replacement: with another result, in another round, or with one or two reserves.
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
    not_own: set[int] = field(default_factory=set)  # keys of the games that belong to other parts
    moved: set[int] = field(default_factory=set)  # own games that now stand in another round
    differences: list[Difference] = field(default_factory=list)
    # games repeated from a part that the file does not restate
    doubtful: list[Compared] = field(default_factory=list)
    clashes: list[Compared] = field(default_factory=list)  # a player has a game of that round in another part
    # games without a round that may repeat another part's
    met_before: list[Compared] = field(default_factory=list)
    # games played too late to join a part that is sent again
    later: list[Compared] = field(default_factory=list)
    is_another_file: bool = False  # the part is sent again, but lacks most of its previous version


class _Matched(NamedTuple):
    """The result of comparing another report with the file, using the file's round numbers."""

    report: Report
    same: Pairs
    missing: list[Compared]
    rest: list[Compared]  # the file's unmatched games, up to the other report's last day
    later: list[Compared]  # the file's games after that day
    postponed: set[int]  # keys of the file's games that the other report left for later
    is_restated: bool


class _File:
    def __init__(self, report: Report) -> None:
        self.report, self.comparer = report, Comparer(report)
        self.games = self.comparer.games
        self.owner: dict[int, int] = {}  # the part that owns each game, by the game's key

    def available_to(self, games: Iterable[Compared], part: int) -> list[Compared]:
        """Return the games that no other part owns. Only versions of the same part can share a game."""
        return [game for game in games if self.owner.get(game.game.pk, part) == part]

    def assign(self, pairs: Pairs, part: int) -> None:
        self.owner |= {new.game.pk: part for _old, new in pairs}

    def match(self, other: Report, *, may_renumber: bool) -> _Matched | None:
        if restarts_round_numbers(self.report, self.games, other, theirs := self.comparer.games_of(other)):
            return None
        theirs, available = same_games.on_equal_terms(theirs, self.available_to(self.games, other.part))
        rounds = {game.round for game in own_games(theirs)} - {0}
        may_renumber = bool(rounds) and (
            may_renumber or not rounds.isdisjoint(game.round for game in available)
        )
        if may_renumber:
            theirs = _shifted(theirs, _round_offset(own_games(theirs), available))
        own = own_games(theirs)
        last_day = max([other.last_day, *(game.game.day or date.min for game in own)])
        later = [game for game in available if (game.game.day or date.min) > last_day]
        same, missing, rest = same_games.same_in(
            own, [game for game in available if (game.game.day or date.min) <= last_day]
        )
        self.assign(same, other.part)
        moved = pair(missing, rest, same_games.by_outcome).pairs if may_renumber else []
        last_round = max((game.round for game in own), default=0)
        left = [
            game
            for game in theirs
            if game.is_unfinished or (game.game.in_other_part and 0 < game.round <= last_round)
        ]
        waiting = [game for game in rest if all(old.pairing != game.pairing for old in missing)]
        postponed = {
            new.game.pk for _old, new in pair(left, waiting + later, lambda game: [game.pairing]).pairs
        }
        is_restated = 2 * len(without_byes(new for _old, new in same + moved)) > len(without_byes(own))
        return _Matched(other, same, without_byes(missing), rest, later, postponed, is_restated)

    def replacements(self, matched: _Matched, *last: same_games.Keys) -> tuple[Pairs, list[Compared]]:
        rest, later = (
            [
                game
                for game in self.available_to(without_byes(games), matched.report.part)
                if game.game.pk not in matched.postponed
            ]
            for games in (matched.rest, matched.later)
        )
        passes = (*REPLACEMENTS, *last) if matched.is_restated else (same_games.by_pairing,)
        pairs, dropped, _rest = pair(matched.missing, rest, *passes)
        if matched.is_restated:  # Only the day may differ.
            redated, dropped, _later = pair(dropped, later, same_games.by_outcome_and_colours)
            pairs += redated
        self.assign(pairs, matched.report.part)
        return pairs, dropped


def overlap(
    report: Report,
    others: Sequence[Report],
    versions: Sequence[Report],
    may_gain: Callable[[Compared], bool],
    *,
    leaves_postponed: bool,
) -> Overlap:
    """`others` must be sorted by part and version. `versions` are this part's earlier versions, if any."""
    file, found = _File(report), Overlap(is_sent_again=bool(versions))
    matches = _match_all(file, [*versions[-1:], *others, *versions[:-1]])
    own = [matched for matched in matches if matched.report.part == report.part]
    theirs = [matched for matched in matches if matched.report.part != report.part]
    kept = _keep_own_games(file, own, found)
    found.is_another_file = any(
        each not in kept for each in versions if each.state in Report.PUBLISHED or each == versions[-1]
    )
    seats = _leave_to_other_parts(file, theirs, found)
    found.not_own = {key for key, part in file.owner.items() if part != report.part}
    fresh = [game for game in file.games if game.game.pk not in file.owner]
    if versions:
        postponed = {key for matched in own if leaves_postponed for key in matched.postponed}
        later = [game for game in fresh if game.game.pk in postponed or not may_gain(game)]
        found.not_own |= {game.game.pk for game in later}
        found.later = [game for game in without_byes(later) if not game.is_unfinished]
    gained = [game for game in without_byes(fresh) if game.game.pk not in found.not_own]
    found.clashes = [game for game in gained if not seats.isdisjoint(_seats([game]))]
    found.met_before = _met_before(theirs, {game.game.pk for game in gained})
    return found


def _match_all(file: _File, claims: Sequence[Report]) -> list[_Matched]:
    """Published versions have the first claim to a game, then the others in their order."""
    matches: list[_Matched] = []
    for other in sorted(claims, key=lambda each: each.state not in Report.PUBLISHED):
        # Once a file is known to hold all games so far, another part may have counted its rounds from 1.
        may_renumber = other.part != file.report.part and any(each.is_restated for each in matches)
        if matched := file.match(other, may_renumber=may_renumber):
            matches.append(matched)
    return sorted(matches, key=lambda matched: matched.report.version)


def _keep_own_games(file: _File, own: Iterable[_Matched], found: Overlap) -> set[Report]:
    """Claim the games of this part's earlier versions. Return the versions that are at least half kept."""
    kept = set()
    for matched in own:
        pairs, dropped = file.replacements(matched)
        found.moved |= {new.game.pk for old, new in pairs if old.round != new.round or new in matched.later}
        if len(dropped) <= len(matched.same) + len(pairs):
            kept.add(matched.report)
    return kept


def _leave_to_other_parts(file: _File, theirs: Sequence[_Matched], found: Overlap) -> set[tuple[int, object]]:
    """Assign games to the other parts, and record how the file differs from each part's newest version.

    Return each (round, player) that has a game in those versions.
    """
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
            found.doubtful += without_byes(new for _old, new in matched.same)
    return seats


def _met_before(theirs: Iterable[_Matched], gained: set[int]) -> list[Compared]:
    """Return new games without a round that may be corrections of old ones.

    A game with reversed colours and no day is taken for a return game.
    """
    found: dict[int, Compared] = {}
    for matched in theirs:
        games = [game for game in matched.rest if game.game.pk in gained and not game.round]
        pairs = pair(
            matched.missing,
            games,
            same_games.by_sides,
            same_games.by_a_side_and_day,
            allow=lambda old, new: bool(new.game.day) or same_games.keeps_colours(old, new),
        ).pairs
        found |= {new.game.pk: new for _old, new in pairs}
    return list(found.values())


def _seats(games: Iterable[Compared]) -> set[tuple[int, object]]:
    return {(game.round, side) for game in without_byes(games) if game.round for side in game.sides}


def _shifted(games: list[Compared], offset: int) -> list[Compared]:
    return [game._replace(round=game.round and game.round + offset) for game in games]


def _round_offset(earlier: Sequence[Compared], games: Sequence[Compared]) -> int:
    """Return how much higher the file numbers the other part's rounds, or 0 unless most games agree."""
    rounds = defaultdict(set)
    for game in games:
        rounds[game.outcome].add(game.round)
    votes = Counter(
        number - old.round for old in earlier for number in rounds[old.outcome] if number and old.round
    )
    best = max(votes, key=lambda offset: (votes[offset], -abs(offset), offset), default=0)
    return best if 2 * votes[best] > len(earlier) else 0


def restarts_round_numbers(
    report: Report, games: Sequence[Compared], other: Report, theirs: Sequence[Compared]
) -> bool:
    """Whether the two reports hold different games although their round numbers may be the same.

    Parts that each count their rounds from 1 are told apart by their days.
    """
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
    # Most games are equal but have other days. Either a part's days were corrected, or the header has only
    # the new rounds' days, or the games are equal by chance.
    is_by_chance = len(same) < SAME_GAMES_BEYOND_CHANCE and (first_round in schedule or not rest)
    is_dated_game_by_game = not first_round
    return other.part != report.part and (is_by_chance or is_dated_game_by_game)
