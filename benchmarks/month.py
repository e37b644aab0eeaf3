"""The pure month function against a bare Elo loop over the same games."""

from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from random import Random

from elote import EloCompetitor

from benchmarks import world
from benchmarks.measuring import Measurement, ratio, timed
from federation.rulebooks.calculation.month import rate_month
from federation.rulebooks.results import RESULTS
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import Game, PlayedEvent

GAMES, PLAYERS, REPEATS = 100_000, 100_000, 9


def measure() -> Iterator[Measurement]:
    random, day = Random(1), date(2020, 1, 10)
    held, events = world.standings(random, PLAYERS), []
    for number, keys in enumerate(world.event_players(random, PLAYERS, GAMES)):
        games = [
            Game(at, keys[one - 1], keys[other - 1], result)
            for at, one, other, result in world.pairings(random)
        ]
        events.append(
            PlayedEvent(number, number, "Open", day, day, "swiss", world.ROUNDS, Fraction(120), keys, games)
        )
    plain = [
        (game.white, game.black or 0, RESULTS[game.result].white / 2)
        for each in events
        for game in each.games
    ]
    start = {key: held[key].rating or 0 if key in held else 1500 for event in events for key in event.players}

    def bare() -> None:
        ratings: dict[int, float] = dict(start)
        for white, black, score in plain:
            change = 20 * (score - 1 / (1 + 10 ** ((ratings[black] - ratings[white]) / 400)))
            ratings[white] += change
            ratings[black] -= change

    def ours() -> None:
        rate_month(Rules.always("fide-2014"), date(2020, 2, 1), held, events, lambda _month: held)

    def elote() -> None:
        players = {key: EloCompetitor(initial_rating=rating) for key, rating in start.items()}
        for white, black, score in plain:
            winner, loser = (players[white], players[black]) if score else (players[black], players[white])
            (winner.tied if score == 0.5 else winner.beat)(loser)

    runs = [(timed(bare), timed(ours), timed(elote)) for _ in range(REPEATS)]
    bare_seconds, our_seconds, elote_seconds = map(min, zip(*runs, strict=True))
    measurement = ratio(
        f"The month function, {GAMES:,} games", our_seconds, "a bare Elo loop", bare_seconds, 10
    )
    other = f"elote {elote_seconds:.3g} s, {elote_seconds / bare_seconds:.1f} times"
    yield measurement._replace(measured=f"{measurement.measured}; {other}")
