"""Whether two events have more games in common than chance gives, whatever their days and lengths.

A sheet of all rounds so far contains an earlier one, and two monthly sheets may share a round.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Q

from federation.database.bulk import among
from federation.rulebooks.findings import FAILED, WARNING
from federation.rulebooks.results import PLAYED, RESULTS
from federation.rulebooks.terms import PlayedEvent
from players.search.names import fold
from tournaments.models import Participant
from tournaments.reports.overlap import SAME_GAMES_BEYOND_CHANCE

# Two people, or a field that is seeded alike again, meet in the same rounds anyway. Only results tell then.
GAMES_PROVING_DUPLICATE = 10
GAMES_RAISING_DOUBT = 4
GuestNames = Mapping[tuple[int, int], str]  # by report, and key in its played event


class Repeated(NamedTuple):
    games: int = 0
    outcome: str = ""  # of the finding; empty if chance explains them


class _Game(NamedTuple):
    round: int  # 0 if unknown
    scores: frozenset[tuple[object, int]]
    white: object  # None if unknown

    @property
    def sides(self) -> frozenset[object]:
        return frozenset(side for side, _score in self.scores)


def guest_names(played: PlayedEvent, others: Collection[int]) -> GuestNames:
    """Only its name tells that two reports have the same guest."""
    if all(player > 0 for player in played.players):
        return {}
    guests = Participant.objects.filter(
        among("report", [played.report, *others]), Q(is_guest=True) | Q(player=None)
    )
    return {
        (key, -number): fold(name) for key, number, name in guests.values_list("report", "number", "name")
    }


def repeated_games(played: PlayedEvent, other: PlayedEvent, names: GuestNames) -> Repeated:
    ours, theirs = _games(played, names), _games(other, names)
    is_match = 2 in (len(played.players), len(other.players))
    found = [_in_any_order(ours, theirs)]
    if all(game.round for game in ours + theirs):
        found.append(_round_by_round(ours, theirs, is_match=is_match))
    return max(found, key=lambda each: (each.outcome == FAILED, bool(each.outcome), each.games))


def _games(event: PlayedEvent, names: GuestNames) -> list[_Game]:
    """The games that would be rated. In a match, their order stands for missing rounds."""

    def side(key: int) -> object:
        return key if key > 0 else names.get((event.report, key), (event.report, key))

    return [
        _Game(
            game.round or (place if len(event.players) == 2 else 0),
            frozenset([(side(game.white), result.white), (side(game.black), result.black)]),
            side(game.white) if game.colours_known else None,
        )
        for place, game in enumerate(event.games, 1)
        if game.black and (result := RESULTS[game.result]).how == PLAYED and not game.left_out
    ]


def _may_be_one(one: _Game, other: _Game) -> bool:
    return one.white == other.white or None in (one.white, other.white)


def _by_scores(games: list[_Game]) -> dict[object, list[_Game]]:
    found: dict[object, list[_Game]] = defaultdict(list)
    for game in games:
        found[game.scores].append(game)
    return found


def _round_by_round(ours: list[_Game], theirs: list[_Game], *, is_match: bool) -> Repeated:
    """Compare the rounds that both have. A later sheet may count its rounds from 1 again."""
    alike, shifts = _by_scores(theirs), Counter[int]()
    for game in ours:
        shifts.update({each.round - game.round for each in alike[game.scores] if _may_be_one(game, each)})
    # Some stretch of a long match always looks like a short one.
    shift = 0 if is_match else max(shifts, key=lambda each: (shifts[each], -abs(each)), default=0)
    same = shifts[shift]
    if same < GAMES_RAISING_DOUBT:
        return Repeated()
    ours = [game._replace(round=game.round + shift) for game in ours]
    our_rounds, their_rounds = ({game.round for game in games} for games in (ours, theirs))
    common = (
        [game for game in ours if game.round in their_rounds],
        [game for game in theirs if game.round in our_rounds],
    )
    # A guest may have joined meanwhile, or be spelled otherwise.
    in_both = {side for game in ours for side in game.sides} & {s for game in theirs for s in game.sides}
    comparable = min(sum(game.sides <= in_both for game in games) for games in common)
    if 5 * same <= 4 * comparable or 2 * same <= min(map(len, common)):
        return Repeated()
    if our_rounds != their_rounds:
        enough = GAMES_PROVING_DUPLICATE if is_match else SAME_GAMES_BEYOND_CHANCE
        return Repeated(same, FAILED if same >= enough else WARNING)
    if same >= max(comparable, GAMES_PROVING_DUPLICATE):
        return Repeated(same, FAILED)
    return Repeated(same, WARNING) if same >= SAME_GAMES_BEYOND_CHANCE else Repeated()


def _in_any_order(ours: list[_Game], theirs: list[_Game]) -> Repeated:
    """Each pair of players is one piece of evidence: a pair that meets often has every result somewhere."""
    smaller, larger = sorted((ours, theirs), key=len)
    alike, same = _by_scores(larger), []
    for game in smaller:
        if twin := next((each for each in alike[game.scores] if _may_be_one(game, each)), None):
            alike[game.scores].remove(twin)
            same.append(game)
    pairs = len({game.sides for game in same})
    if len(same) == len(smaller) and pairs >= SAME_GAMES_BEYOND_CHANCE:
        return Repeated(len(same), FAILED if pairs >= GAMES_PROVING_DUPLICATE else WARNING)
    is_nearly_all = pairs >= GAMES_PROVING_DUPLICATE and 10 * len(same) >= 9 * len(smaller)
    return Repeated(len(same), WARNING) if is_nearly_all else Repeated()
