"""Invented events, and a season that plays them month by month in memory."""

from dataclasses import replace
from datetime import date
from fractions import Fraction
from itertools import combinations, count

from federation.rulebooks.calculation.month import rate_month
from federation.rulebooks.calculation.ranking import rank_list
from federation.rulebooks.months import add_months
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import ROUND_ROBIN, SWISS, UNRATED, Game, Line, PlayedEvent, Standing

FSAA, FIDE = "fsaa", "fide-2014"
BOTH = [FSAA, FIDE]
OPENING = date(2025, 1, 1)
A, B, C, D, E, F, G, H, I, J = range(1, 11)  # noqa: E741
N, M = 21, 22  # newcomers
WIN, DRAW, LOSS = "1-0", "1/2-1/2", "0-1"

_numbers = count(1)


def event(*games, kind=SWISS, **fields):
    """Games are (white, black, result), one a round. Without dates, `Season.play` dates the event."""
    games = [game if isinstance(game, Game) else Game(number, *game) for number, game in enumerate(games, 1)]
    players = sorted({player for game in games for player in (game.white, game.black) if player})
    number = next(_numbers)
    played = PlayedEvent(number, number, "Open", None, None, kind, len(games), Fraction(120), players, games)
    return replace(played, **fields)


def versus(player, scores, rating, **fields):
    """A Swiss that somebody else won. `scores` such as "1=0" are against guests, all rated `rating`."""
    games = [
        (player, guest, {"1": WIN, "=": DRAW, "0": LOSS}[score]) for guest, score in enumerate(scores, 101)
    ]
    return event(*games, **{"guests": {game[1]: rating for game in games}, "winners": frozenset()} | fields)


def round_robin(*players, but=None, cycles=1, **fields):
    """Everybody beats those named after them, `but` for the given pairs. None is a missing game."""
    games = [(*pair, (but or {}).get(pair, WIN)) for pair in combinations(players, 2)] * cycles
    rounds = (len(players) - 1 + len(players) % 2) * cycles
    return event(*[game for game in games if game[2]], **{"kind": ROUND_ROBIN, "rounds": rounds} | fields)


def rated(rating, k, games=100, peak=None, last_active=OPENING):
    return Standing(rating, k, games, peak or rating, last_active)


class Season:
    """Opens with the 2025-01 list. A bare rating is an adult's with a hundred games."""

    def __init__(self, rules, opening=None):
        self.rules = Rules.always(rules) if isinstance(rules, str) else Rules(rules)
        self.month = OPENING
        k = self.rules.of_list(OPENING).k
        self.lists = {
            OPENING: {
                player: given if isinstance(given, Standing) else rated(given, k(given, given, 100, False))
                for player, given in (opening or {}).items()
            }
        }

    def play(self, *events, juniors=(), resets=None):
        """Compute the next list. An event without dates was played from the 10th to the 12th before it."""
        days = {"first_day": self.month.replace(day=10), "last_day": self.month.replace(day=12)}
        events = [
            replace(played, **{name: getattr(played, name) or day for name, day in days.items()})
            for played in events
        ]
        self.before = self.lists[self.month]
        self.month = add_months(self.month, 1)
        self.result = rate_month(
            self.rules, self.month, self.before, events, self.lists.__getitem__, frozenset(juniors), resets
        )
        self.lists[self.month] = self.before | self.result.changed
        return self

    def rest(self, months):
        for _ in range(months):
            self.play()
        return self

    def __getitem__(self, player):
        return self.lists[self.month].get(player, UNRATED)

    def ratings(self, *players):
        return [self[player].rating for player in players]

    def pool_games(self, player):
        return sum(entry.games for entry in self[player].pool)

    def calculations(self, player):
        return [found for found in self.result.calculations if found.player == player]

    def calculation(self, player):
        (found,) = self.calculations(player)
        return found

    def lines(self, player):
        return [Line(*line) for found in self.calculations(player) for line in found.lines]

    def reasons(self, player):
        return [line.left_out for line in self.lines(player)]

    def notes(self, player):
        """The notes on a player's events and on their month, by key."""
        on_events = [note for found in self.calculations(player) for note in found.notes]
        return dict(on_events + self.result.notes.get(player, []))

    def rows(self, unlisted=()):
        rulebook, standings = self.rules.of_list(self.month), self.lists[self.month]
        return list(rank_list(rulebook, self.month, standings, self.before, self.result.games, unlisted))

    def ranks(self):
        return {player: rank for _, rank, player, *_ in self.rows()}
