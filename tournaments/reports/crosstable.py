"""A report laid out for reading: a row for each participant, a cell for each round."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from federation.rulebooks.results import FORFEIT, NO_MOVE, RESULTS, UNFINISHED
from federation.rulebooks.terms import Calculation
from federation.rulebooks.text import points
from tournaments.models import Participant
from tournaments.readers.limits import MAX_ROUNDS
from tournaments.reports.preview import Preview, key_of

MAX_GRID_PLAYERS = MAX_ROUNDS + 1  # the largest round robin
NO_ROUND = 0


class Cell(NamedTuple):
    opponent: int | None
    colour: str
    sign: str
    game: int


@dataclass
class CrosstableRow:
    participant: Participant
    cells: list[list[Cell]]
    half_points: int
    start_rating: int | None
    calculation: Calculation | None
    first_rating: int | None


@dataclass
class Crosstable:
    columns: list[int]  # the rounds, then NO_ROUND if a game has none; in a grid, the start numbers
    by_opponent: bool  # a grid, for a small event without rounds
    rows: list[CrosstableRow]


def sign(result: str, score: int) -> str:
    signs = {FORFEIT: "−−+", NO_MOVE: "LDW", UNFINISHED: "***"}.get(RESULTS[result].how)
    return signs[score] if signs else points(score)


def crosstable(preview: Preview) -> Crosstable:
    games = list(preview.report.games.filter(in_other_part=False).order_by("pk"))
    rounds = {game.round or NO_ROUND for game in games}
    by_opponent = rounds == {NO_ROUND} and len(preview.participants) <= MAX_GRID_PLAYERS
    cells: dict[tuple[int, int | None], list[Cell]] = defaultdict(list)
    totals: dict[int | None, int] = defaultdict(int)
    for game in games:
        result = RESULTS[game.result]
        for own, other, colour, score in (
            (game.white, game.black, "w", result.white),
            (game.black, game.white, "b", result.black),
        ):
            if own is not None:
                cell = Cell(other, colour if game.colours_known else "", sign(game.result, score), game.pk)
                cells[own, other if by_opponent else game.round or NO_ROUND].append(cell)
                totals[own] += score
    if by_opponent:
        columns = [participant.number for participant in preview.participants]
    else:
        columns = sorted(rounds, key=lambda round_: (round_ == NO_ROUND, round_))
    calculations = {calculation.player: calculation for calculation in preview.result.calculations}
    rows = []
    for participant in preview.participants:
        key = key_of(participant)
        calculation, after = calculations.get(key), preview.result.changed.get(key)
        first_rating = after.rating if after and calculation and not calculation.rating else None
        own_cells = [cells[participant.number, column] for column in columns]
        start_rating = preview.start_ratings.get(key)
        rows.append(
            CrosstableRow(
                participant, own_cells, totals[participant.number], start_rating, calculation, first_rating
            )
        )
    return Crosstable(columns, by_opponent, rows)
