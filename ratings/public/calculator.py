"""What some games would do to a rating. It makes up an event, and has the real `rate_month` rate it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from federation.rulebooks.base import Rulebook
from federation.rulebooks.calculation.month import rate_month
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import SWISS, UNRATED, Calculation, Game, Line, PlayedEvent, Standing
from ratings.public.explain import Remark, remark

PLAYER = 1
ASSUMED_TOTAL_GAMES = 1000
HIGHEST_RATING = 3500


class Asker(NamedTuple):
    """The player who uses the calculator. If they give no K, the rulebook derives it from the rest."""

    rating: int | None = None
    k: int | None = None
    total_games: int | None = None
    peak: int | None = None
    junior: bool = False
    winner: bool = False
    birth_year: int | None = None


class RatedGame(NamedTuple):
    line: Line
    change: int | None  # in hundredths
    left_out: Remark | None


@dataclass
class Answer:
    calculation: Calculation
    games: list[RatedGame]
    remarks: list[Remark]
    rating: int | None
    change: int | None
    counted: int  # towards a first rating
    needed: int
    lacks_score: bool


def what_decides_k(rulebook: Rulebook) -> set[str]:
    """Which of an `Asker`'s fields, besides the rating, can make a difference to K."""
    found = set()
    for rating in range(rulebook.floor, HIGHEST_RATING, 100):
        others = {
            "total_games": rulebook.k(rating, rating, 0, False),
            "peak": rulebook.k(rating, HIGHEST_RATING, ASSUMED_TOTAL_GAMES, False),
            "junior": rulebook.k(rating, rating, ASSUMED_TOTAL_GAMES, True),
        }
        found |= {
            name for name, k in others.items() if k != rulebook.k(rating, rating, ASSUMED_TOTAL_GAMES, False)
        }
    return found


def calculate(rules: Rules, day: date, asker: Asker, games: Sequence[tuple[int | None, str]]) -> Answer:
    """Each game is the opponent's rating and the result, written as if the asker had White."""
    standings = {PLAYER: _standing(rules.rulebook_for_k(day), asker)}
    # Use only the rules in force on the day: a future change must not affect the answer.
    begun = [version for version in rules.versions if version.since <= day] or rules.versions[:1]
    rules = Rules(begun[-1:])
    rulebook = rules.on(day)
    juniors = frozenset([PLAYER] if asker.junior else [])
    event = _event(day, asker, games)
    if rulebook.gives_entry_ratings:
        event = replace(event, entry_ratings={PLAYER: rulebook.entry_rating_by_age(day, asker.birth_year)})
    result = rate_month(rules, rules.month_for(day), standings, [event], lambda _month: standings, juniors)

    [calculation] = result.calculations
    after = result.changed.get(PLAYER, standings[PLAYER])
    notes = [*calculation.notes, *result.notes.get(PLAYER, [])]
    return Answer(
        calculation,
        [_explained(rulebook, calculation.k, Line(*line)) for line in calculation.lines],
        [remark([rulebook], key, values) for key, values in notes],
        after.rating,
        after.rating - asker.rating if after.rating and asker.rating else None,
        counted=rulebook.qualifying_games(after.pool),
        needed=rulebook.first_rating_games,
        lacks_score=not calculation.half_points,
    )


def _standing(rulebook: Rulebook, asker: Asker) -> Standing:
    if not asker.rating:
        return UNRATED
    peak = max(asker.rating, asker.peak or 0)
    total_games = ASSUMED_TOTAL_GAMES if asker.total_games is None else asker.total_games
    k = asker.k or rulebook.k(asker.rating, peak, total_games, asker.junior)
    return Standing(asker.rating, k, total_games, peak)


def _event(day: date, asker: Asker, games: Sequence[tuple[int | None, str]]) -> PlayedEvent:
    guests = {-number: rating for number, (rating, _) in enumerate(games, 1)}
    return PlayedEvent(
        report=1,
        event=1,
        name="",
        first_day=day,
        last_day=day,
        kind=SWISS,
        rounds=len(games),
        minutes=None,
        players=[PLAYER, *guests],
        games=[Game(number, PLAYER, -number, result) for number, (_, result) in enumerate(games, 1)],
        winners=frozenset([PLAYER] if asker.winner else []),
        guests=guests,
    )


def _explained(rulebook: Rulebook, k: int | None, line: Line) -> RatedGame:
    return RatedGame(line, line.change(k), remark([rulebook], line.left_out, {}) if line.left_out else None)
