"""Testing hypotheses against one old list, and keeping those that give its figures.

A player's *miss* is their old figure less the recomputed one. A hypothesis is first tried on the few players
whom it bears on, so that a large list is recomputed only for those that are kept.
"""

from collections.abc import Iterable, Iterator, Mapping, Set
from heapq import nlargest
from itertools import islice
from math import log2
from typing import NamedTuple

from federation.background.progress import advancing
from federation.rulebooks.calculation.month import Standings
from federation.rulebooks.terms import UNRATED
from ratings.comparing import hypotheses
from ratings.comparing.causes import Kind
from ratings.comparing.hypotheses import Hypothesis
from ratings.comparing.recomputing import Assumed, Stretch
from ratings.comparing.rounding import ROUNDINGS

# These bound the work on an old list that has little to do with the office's.
ROUNDS, EVENTS_A_ROUND, PLAYERS_A_ROUND = 8, 12, 40
ONE_SIDE = 100  # the miss of a player who is rated on one side only
FITTING_COST = 1.5  # a little less than a miss by one point


class Tested(NamedTuple):
    hypothesis: Hypothesis
    gain: float
    moves: dict[int, int]  # by how much it moves each player whom it bears on, if at all
    touched: Set[int]  # these, and the opponents whom it moves
    is_lone: bool  # One figure is all that speaks for it.


def loss(miss: int) -> float:
    """To give a figure exactly counts for much, and to come from 40 points off to 30 for little."""
    return 1 + log2(1 + abs(miss)) if miss else 0


class Search:
    def __init__(
        self, stretch: Stretch, suspects: Set[int], stated_ks: Mapping[int, Set[int]], unseen: Set[int]
    ) -> None:
        """`suspects` have moved otherwise than in the office. `unseen` may have had another opening rating.

        `stated_ks` are those that the old lists print, or that a player's other months have shown.
        """
        self.stretch, self.suspects, self.stated_ks, self.unseen = stretch, suspects, stated_ks, unseen
        self.kept: list[Tested] = []
        self.fitting_ks: dict[int, set[int]] = {}
        self.misses: dict[int, int] = {}
        self._tried: set[object] = set()

    def run(self) -> None:
        for _round in range(ROUNDS):
            self._find_misses()
            if not self.misses or not self._keep_best(self._test_all()):
                return
        self._find_misses()

    def miss(self, player: int, standings: Standings) -> int:
        old, standing = self.stretch.old, standings.get(player, UNRATED)
        if player not in old.figures or old.agrees(player, standing):
            return 0
        rating = old.figures[player].rating
        return rating - standing.rating if rating and standing.rating else ONE_SIDE

    def rounding_of(self, player: int) -> str | None:
        """A way of rounding that gives this player's old figure."""
        for way in ROUNDINGS:
            if not self.miss(player, self.stretch.try_out(Assumed(roundings={player: way}), {player})):
                return way
        return None

    def _find_misses(self) -> None:
        standings = self.stretch.standings
        suspects = set(self.suspects).union(*(each.touched for each in self.kept))
        self.misses = {player: miss for player in sorted(suspects) if (miss := self.miss(player, standings))}

    def _keep_best(self, tested: list[Tested]) -> bool:
        """Of hypotheses that bear on the same figures only the best is kept. The others are tried again."""
        taken, assumed = set[int](), Assumed()
        for each in sorted(tested, key=lambda each: -each.gain):
            if taken.isdisjoint(each.moves):
                self.kept.append(each)
                assumed |= each.hypothesis.assumed
                taken |= each.touched
        if taken:
            self.stretch.assume(assumed)
        return bool(taken)

    def _test_all(self) -> list[Tested]:
        shared = self._passing(
            [*self._of_events(), *self._of_everybody(), *self._of_start_ratings(), *self._of_results()]
        )
        covered = set[int]().union(*(each.touched for each in shared if not each.hypothesis.is_fitted))
        return shared + self._test_players([player for player in self.misses if player not in covered])

    def _is_new(self, subject: object, players: Iterable[int]) -> bool:
        """A subject is tried again only if its players' misses have changed."""
        key = subject, frozenset((player, self.misses[player]) for player in players if player in self.misses)
        return key not in self._tried and not self._tried.add(key)  # type: ignore[func-returns-value]

    def _of_events(self) -> Iterator[Hypothesis]:
        stretch, weights = self.stretch, {}
        for report in hypotheses.reports_in_question(stretch):
            listed = stretch.members(report) & stretch.old.figures.keys()
            if missed := listed & self.misses.keys():
                weights[report] = sum(loss(self.misses[player]) for player in missed) / (len(listed) + 1)
        by_weight = sorted(weights, key=lambda report: -weights[report])
        fresh = (report for report in by_weight if self._is_new(report, stretch.members(report)))
        for report in islice(fresh, EVENTS_A_ROUND):
            yield from hypotheses.of_event(stretch, report)

    def _of_everybody(self) -> Iterator[Hypothesis]:
        if len(played := self.misses.keys() & self.stretch.reports_of.keys()) > 1:
            yield from hypotheses.of_all_events(self.stretch)
            yield from hypotheses.of_k_for_all(self.stretch, sorted(played))

    def _of_start_ratings(self) -> Iterator[Hypothesis]:
        stretch = self.stretch
        fresh = (
            (report, player)
            for _weight, report, player in sorted(
                hypotheses.start_ratings_in_question(stretch, self.misses), reverse=True
            )
            if self._is_new((report, player), {player, *stretch.opponents(report, player)})
        )
        for report, player in islice(fresh, EVENTS_A_ROUND):
            yield from hypotheses.of_start_rating(stretch, report, player)

    def _of_results(self) -> Iterator[Hypothesis]:
        games = nlargest(PLAYERS_A_ROUND, hypotheses.games_in_question(self.stretch, self.misses))
        for _weight, report, place in games:
            yield from hypotheses.of_result(self.stretch, report, place)

    def _test_players(self, players: list[int]) -> list[Tested]:
        stretch, office = self.stretch, self.stretch.season.lists[self.stretch.old.month]
        differing = [
            player
            for player in players
            if stretch.old.figures[player].rating not in (None, office.get(player, UNRATED).rating)
            and stretch.standings.get(player, UNRATED).rating
        ]
        stated = self._passing(
            hypotheses.of_k(stretch, player, k, is_fitted=False)
            for player in differing
            if player in stretch.reports_of
            for k in sorted(self.stated_ks.get(player, set()) - {hypotheses.office_k(stretch, player)})
        )
        settled = {player for each in stated for player in each.moves}
        idle = self._passing(
            hypotheses.of_idle_player(stretch, player)
            for player in differing
            if player in self.unseen and player not in stretch.reports_of
        )
        others = [player for player in differing if player in stretch.reports_of and player not in settled]
        largest = nlargest(PLAYERS_A_ROUND, others, key=lambda player: abs(self.misses[player]))
        fitted = self._passing(each for player in largest for each in self._of_player(player))
        # Some K or opening rating fits many a figure by chance. So it must be the rule, or have support.
        explained = {player for each in fitted for player in each.touched}
        explained_idle = {player for each in idle for player in each.touched}
        gameless = [
            each for each in differing if each not in stretch.reports_of and each not in explained_idle
        ]
        left = sum(abs(self.misses[player]) > 1 and player not in explained for player in largest + gameless)
        is_chance = left > len(explained)
        return stated + idle + [each for each in fitted if not (each.is_lone and is_chance)]

    def _of_player(self, player: int) -> Iterator[Hypothesis]:
        stretch = self.stretch
        if player in stretch.assumed.k_of or player in stretch.assumed.opening_ratings:
            return
        fitting = self.fitting_ks[player] = set()
        if guess := hypotheses.guessed_k(stretch, player):
            near = {*range(guess - 2, guess + 3), *hypotheses.usual_ks()}
            for k in near.intersection(hypotheses.KS):
                if not self.miss(player, stretch.try_out(Assumed(k_of={player: k}), {player})):
                    fitting.add(k)
        if abs(self.misses[player]) > 1:
            for k in sorted(fitting, key=lambda k: k not in hypotheses.usual_ks()):
                yield hypotheses.of_k(stretch, player, k, is_fitted=True)
            if player in self.unseen:
                yield hypotheses.of_opening_rating(stretch, player)

    def _passing(self, proposed: Iterable[Hypothesis]) -> list[Tested]:
        return [tested for each in advancing(list(proposed), 0) if (tested := self._test(each))]

    def _test(self, hypothesis: Hypothesis) -> Tested | None:
        """It must give an old figure exactly, and leave at most half of the loss of those whom it moves."""
        stretch, players = self.stretch, hypothesis.players
        standings = stretch.try_out(hypothesis.assumed, players)
        changes = self._changes(standings, players)
        exact = sum(not after for _before, after in changes.values())
        lost_before = sum(loss(before) for before, _after in changes.values())
        gain = lost_before - sum(loss(after) for _before, after in changes.values())
        if not exact or gain < lost_before / 2:
            return None
        spread = changes
        if len(stretch.months) > 1 or hypothesis.assumed.opening_ratings:
            # Their opponents have inherited the difference, or tell against it.
            around = stretch.with_opponents(players)
            spread = self._changes(stretch.try_out(hypothesis.assumed, around), around)
            gain = sum(loss(before) - loss(after) for before, after in spread.values())
        is_lone = sum((not after) - (not before) for before, after in spread.values()) < 2
        moves = {player: before - after for player, (before, after) in changes.items()}
        if is_lone and not _may_stand_alone(hypothesis, max(map(abs, moves.values()))):
            return None
        gain -= FITTING_COST * hypothesis.is_fitted
        return Tested(hypothesis, gain, moves, {*moves, *spread}, is_lone)

    def _changes(self, standings: Standings, players: Iterable[int]) -> dict[int, tuple[int, int]]:
        """The miss before and after, of those for whom it changes."""
        misses = (
            (each, self.miss(each, self.stretch.standings), self.miss(each, standings)) for each in players
        )
        return {player: (before, after) for player, before, after in misses if before != after}


def _may_stand_alone(hypothesis: Hypothesis, points: int) -> bool:
    """Whether one figure, which it moves by these points, is enough. Almost anything explains one point."""
    cause = hypothesis.cause
    if cause.kind == Kind.K:
        return not hypothesis.is_fitted or cause.old in hypotheses.usual_ks()
    return cause.kind == Kind.OPENING or (points > 1 and not hypothesis.is_fitted)
