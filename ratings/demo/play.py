"""Pairing and playing an event. Players are start numbers, from 1."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from federation.rulebooks.results import RESULTS
from tournaments.readers import Bye, Game

FORFEIT_CHANCE = 0.015
HALF_POINT_BYE_CHANCE = 0.02


class Hall:
    """The games of one event, decided by the players' true strengths."""

    def __init__(self, random: Random, strengths: Sequence[int]) -> None:
        self.random = random
        self.strengths = dict(enumerate(strengths, 1))
        self.games: list[Game] = []
        self.byes: list[Bye] = []
        self.half_points: Counter[int] = Counter()

    def swiss(self, rounds: int) -> None:
        for round_ in range(1, rounds + 1):
            waiting = sorted(self.strengths, key=lambda player: -self.half_points[player])
            if round_ < rounds:
                for player in [player for player in waiting if self.random.random() < HALF_POINT_BYE_CHANCE]:
                    waiting.remove(player)
                    self._bye(round_, player, "bye-1/2")
            if len(waiting) % 2:
                rested = Counter(bye.player for bye in self.byes)
                last = min(reversed(waiting), key=lambda player: rested[player])
                waiting.remove(last)
                self._bye(round_, last, "bye-1")
            whites = Counter(game.white for game in self.games)
            met = {frozenset((game.white, game.black)) for game in self.games}
            for pair in next(self._pairings(waiting, met)):
                white, black = sorted(pair, key=lambda player: (whites[player], self.random.random()))
                self._play(round_, white, black)

    def round_robin(self) -> None:
        for round_, white, black in _all_play_all(len(self.strengths)):
            self._play(round_, white + 1, black + 1, forfeits=0)

    def match(self, rounds: int) -> None:
        for round_ in range(1, rounds + 1):
            self._play(round_, 2 - round_ % 2, 1 + round_ % 2, forfeits=0)

    def league(self, teams: Sequence[Sequence[int]]) -> None:
        for round_, home, away in _all_play_all(len(teams)):
            for board, pair in enumerate(zip(teams[home], teams[away], strict=True)):
                self._play(round_, pair[board % 2], pair[1 - board % 2], forfeits=2 * FORFEIT_CHANCE)

    def _pairings(self, waiting: list[int], met: set[frozenset[int]]) -> Iterator[list[tuple[int, int]]]:
        """The best pairing first: a score group's top half meets its bottom half, and nobody meets twice."""
        if not waiting:
            yield []
            return
        first, *others = waiting
        group = [player for player in others if self.half_points[player] == self.half_points[first]]
        middle = len(group) // 2
        for opponent in group[middle:] + group[:middle] + others[len(group) :]:
            if frozenset((first, opponent)) not in met:
                for rest in self._pairings([player for player in others if player != opponent], met):
                    yield [(first, opponent), *rest]

    def _play(self, round_: int, white: int, black: int, forfeits: float = FORFEIT_CHANCE) -> None:
        if self.random.random() < forfeits:
            result = self.random.choice(["+-", "-+"])
        else:
            expected = 1 / (1 + 10 ** ((self.strengths[black] - self.strengths[white] - 30) / 400))
            draw = 0.55 * min(expected, 1 - expected)
            chances = [expected - draw / 2, draw, 1 - expected - draw / 2]
            (result,) = self.random.choices(["1-0", "1/2-1/2", "0-1"], chances)
        self.games.append(Game(round_, white, black, result))
        self.half_points.update({white: RESULTS[result].white, black: RESULTS[result].black})

    def _bye(self, round_: int, player: int, result: str) -> None:
        self.byes.append(Bye(round_, player, result))
        self.half_points[player] += RESULTS[result].white


def _all_play_all(size: int) -> Iterator[tuple[int, int, int]]:
    """Round, white and black for an even field, counted from 0."""
    last = size - 1
    for turn in range(last):
        yield (turn + 1, turn, last) if turn % 2 else (turn + 1, last, turn)
        for step in range(1, size // 2):
            one, other = (turn + step) % last, (turn - step) % last
            yield (turn + 1, one, other) if step % 2 else (turn + 1, other, one)
