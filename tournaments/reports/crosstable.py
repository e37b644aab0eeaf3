"""A report laid out for reading: a row for each participant, a cell for each round."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from federation.rulebooks.results import FORFEIT, NO_MOVE, RESULTS, UNFINISHED
from federation.rulebooks.terms import Calculation, MonthResult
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
    place: int | None
    start_rating: int | None
    calculation: Calculation | None
    first_rating: int | None


@dataclass
class Crosstable:
    columns: list[int]  # the rounds, then NO_ROUND if a game has none; in a grid, the start numbers
    by_opponent: bool  # a grid, for a small event without rounds
    rows: list[CrosstableRow]  # by start number
    has_places: bool

    @property
    def by_place(self) -> list[CrosstableRow]:
        return sorted(self.rows, key=lambda row: row.place or 0)


def sign(result: str, score: int) -> str:
    signs = {FORFEIT: "−−+", NO_MOVE: "LDW", UNFINISHED: "***"}.get(RESULTS[result].how)
    return signs[score] if signs else points(score)


def _places(half_points: dict[int, int]) -> dict[int, int]:
    """Each start number's place. Equal points share one, because a report has no tie-breaks."""
    first_with: dict[int, int] = {}
    for place, total in enumerate(sorted(half_points.values(), reverse=True), 1):
        first_with.setdefault(total, place)
    return {number: first_with[total] for number, total in half_points.items()}


def crosstable(preview: Preview, *, as_history: bool = False) -> Crosstable:
    """History has the ratings that its file gives, and nothing is computed from them."""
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
    # The report of an event elsewhere has only our members' games, so its points say nothing of places.
    has_places = not preview.report.event.elsewhere
    places = (
        _places({each.number: totals[each.number] for each in preview.participants}) if has_places else {}
    )
    if by_opponent:  # A grid's columns follow its rows, which are shown by place.
        columns = sorted((each.number for each in preview.participants), key=lambda each: places.get(each, 0))
    else:
        columns = sorted(rounds, key=lambda round_: (round_ == NO_ROUND, round_))
    result_of_month = MonthResult({}) if as_history else preview.result
    calculations = {calculation.player: calculation for calculation in result_of_month.calculations}
    rows = []
    for participant in preview.participants:
        key = key_of(participant)
        calculation, after = calculations.get(key), result_of_month.changed.get(key)
        first_rating = after.rating if after and calculation and not calculation.rating else None
        own_cells = [cells[participant.number, column] for column in columns]
        start_rating = participant.rating if as_history else preview.start_ratings.get(key)
        score_and_place = totals[participant.number], places.get(participant.number)
        rows.append(
            CrosstableRow(participant, own_cells, *score_and_place, start_rating, calculation, first_rating)
        )
    return Crosstable(columns, by_opponent, rows, has_places)
