"""A report laid out for reading: a row for each participant, a cell for each round."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from federation.rulebooks.results import FORFEIT, NO_MOVE, RESULTS, UNFINISHED
from federation.rulebooks.terms import Calculation
from federation.rulebooks.text import points
from tournaments.models import Participant
from tournaments.reports.preview import Preview, key_of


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
    columns: list[int]
    by_opponent: bool  # a grid, for games without rounds
    rows: list[CrosstableRow]


def sign(result: str, score: int) -> str:
    signs = {FORFEIT: "−−+", NO_MOVE: "LDW", UNFINISHED: "***"}.get(RESULTS[result].how)
    return signs[score] if signs else points(score)


def crosstable(preview: Preview) -> Crosstable:
    games = list(preview.report.games.filter(in_other_part=False).order_by("pk"))
    by_opponent = any(game.round is None for game in games)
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
                cells[own, other if by_opponent else game.round].append(cell)
                totals[own] += score
    if by_opponent:
        columns = [participant.number for participant in preview.participants]
    else:
        columns = sorted({game.round for game in games if game.round})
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
