"""A month's statistics (F10). `month_statistics` is pure, and takes stored rows or a month in memory."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import TypedDict

from federation.models import RatingList
from federation.rulebooks.calculation.ranking import ListRow
from federation.rulebooks.calculation.tables import half_up
from federation.rulebooks.terms import RawLine
from ratings.models import Calculation, Entry, Period, Statistics
from ratings.release.ledger import Computed
from ratings.release.storing import ENTRY_COLUMNS

RATING_BAND, DIFFERENCE_BAND, LAST_DIFFERENCE_BAND = 100, 50, 500

# report, player, rating, lines. The rows of one report must be consecutive.
CalculationRow = tuple[int, int, int | None, Sequence[RawLine]]
_report_of = itemgetter(0)


class MonthStatistics(TypedDict):
    """Whole numbers only. Scores are in hundredths of a point.

    A *prediction* is one rated player's expected score in one game, so most games have two.
    """

    listed: int
    active: int
    rating_sum: int  # of the active players
    distribution: list[list[int]]  # a band's lowest rating, its active players
    games: int  # that counted for at least one side
    predictions: int
    squared_error: int
    # For each band: its lowest difference, its predictions, and the stronger side's expected and real score.
    by_difference: list[list[int]]


def month_statistics(rows: Iterable[ListRow], calculations: Iterable[CalculationRow]) -> MonthStatistics:
    """Each argument is read only once, so both may be iterators."""
    listed, active = 0, Counter[int]()
    for _position, rank, _player, rating, *_ in rows:
        listed += 1
        if rank is not None:
            active[rating] += 1
    bands = Counter[int]()
    for rating, players in active.items():
        bands[rating - rating % RATING_BAND] += players

    games, scores = 0, _Scores()
    for _report, in_report in groupby(calculations, _report_of):
        met = Counter[tuple[int, int | None]]()
        for _, player, own, lines in in_report:
            for _round, opponent, _colour, score, value, expected, left_out in lines:
                if not left_out:
                    met[player, opponent] += 1
                    if own and value is not None and expected is not None:
                        scores.add(own - value, expected, 50 * score)
        games += _count_games(met)
    return MonthStatistics(
        listed=listed,
        active=active.total(),
        rating_sum=sum(rating * players for rating, players in active.items()),
        distribution=[[band, players] for band, players in sorted(bands.items())],
        games=games,
        predictions=sum(sums.predictions for sums in scores.bands.values()),
        squared_error=scores.squared_error,
        by_difference=[
            [band, sums.predictions, sums.expected, sums.scored]
            for band, sums in sorted(scores.bands.items())
        ],
    )


@dataclass(slots=True)
class _BandSums:
    """The sums for one band of rating difference, seen from the stronger player's side."""

    predictions: int = 0
    expected: int = 0
    scored: int = 0


class _Scores:
    def __init__(self) -> None:
        self.bands: dict[int, _BandSums] = defaultdict(_BandSums)
        self.squared_error = 0

    def add(self, difference: int, expected: int, scored: int) -> None:
        self.squared_error += (scored - expected) ** 2
        if difference < 0:
            difference, expected, scored = -difference, 100 - expected, 100 - scored
        band = min(difference - difference % DIFFERENCE_BAND, LAST_DIFFERENCE_BAND)
        sums = self.bands[band]
        sums.predictions += 1
        sums.expected += expected
        sums.scored += scored


def _count_games(met: Counter[tuple[int, int | None]]) -> int:
    """Count each game once. Most are in two calculations, but a game against a guest is in only one."""
    twice = sum(min(games, met[other, one]) for (one, other), games in met.items() if other is not None)
    return met.total() - twice // 2


def computed_statistics(computed: Computed) -> MonthStatistics:
    calculations = (
        (each.report, each.player, each.rating, each.lines) for each in computed.result.calculations
    )
    return month_statistics(computed.rows(), calculations)


def mean_rating(counts: MonthStatistics) -> int | None:
    return half_up(counts["rating_sum"], counts["active"]) if counts["active"] else None


def scores_by_difference(months: Iterable[MonthStatistics]) -> list[tuple[int, int, int]]:
    """For each band: its lowest difference, and the stronger player's expected and real score in per cent."""
    predictions, expected, scored = Counter[int](), Counter[int](), Counter[int]()
    for counts in months:
        for band, *sums in counts["by_difference"]:
            for total, amount in zip((predictions, expected, scored), sums, strict=True):
                total[band] += amount
    return [
        (band, half_up(expected[band], number), half_up(scored[band], number))
        for band, number in sorted(predictions.items())
    ]


def fill_statistics() -> None:
    """Store the statistics of every released month whose run has none yet, the newest first."""
    waiting = Period.objects.filter(run__isnull=False, edition__isnull=False, run__statistics=None)
    for run, edition in list(waiting.values_list("run", "edition")):
        rows = Entry.objects.filter(edition=edition).values_list(*ENTRY_COLUMNS)
        stored = Calculation.objects.filter(run=run, report__isnull=False).order_by("report_id")
        columns = stored.values_list("report", "player", "rating", "lines").iterator(5_000)
        calculations = ((report, player, own, json.loads(lines)) for report, player, own, lines in columns)
        counts = month_statistics(rows.iterator(20_000), calculations)
        Statistics.objects.get_or_create(run_id=run, defaults={"figures": counts})


def stored_statistics(rating_list: RatingList) -> dict[date, MonthStatistics]:
    """The statistics of each month's current run, the oldest month first."""
    periods = Period.objects.filter(rating_list=rating_list, run__statistics__isnull=False)
    return dict(periods.order_by("month").values_list("month", "run__statistics__figures"))
