"""A month's statistics (F10). `month_figures` is pure, and serves stored runs and months in memory alike."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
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

RATING_BAND, DIFFERENCE_BAND, LAST_DIFFERENCE = 100, 50, 500

# report, player, rating, lines. Those of one report must follow each other.
CalculationRow = tuple[int, int, int | None, Sequence[RawLine]]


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
    by_difference: list[list[int]]  # a band's lowest difference, predictions, the stronger's expected, scored


def month_statistics(rows: Iterable[ListRow], calculations: Iterable[CalculationRow]) -> MonthStatistics:
    """Each argument is read once."""
    listed, active = 0, Counter[int]()
    for _position, rank, _player, rating, *_ in rows:
        listed += 1
        if rank is not None:
            active[rating] += 1
    bands = Counter[int]()
    for rating, players in active.items():
        bands[rating - rating % RATING_BAND] += players

    games, scores = 0, _Scores()
    for _report, in_report in groupby(calculations, itemgetter(0)):
        met = Counter[tuple[int, int | None]]()
        for _, player, own, lines in in_report:
            for _round, opponent, _colour, score, value, expected, left_out in lines:
                if not left_out:
                    met[player, opponent] += 1
                    if own and value is not None and expected is not None:
                        scores.add(own - value, expected, 50 * score)
        games += _games(met)
    return MonthStatistics(
        listed=listed,
        active=active.total(),
        rating_sum=sum(rating * players for rating, players in active.items()),
        distribution=[[band, players] for band, players in sorted(bands.items())],
        games=games,
        predictions=sum(sums[0] for sums in scores.bands.values()),
        squared_error=scores.squared_error,
        by_difference=[[band, *sums] for band, sums in sorted(scores.bands.items())],
    )


class _Scores:
    def __init__(self) -> None:
        self.bands: dict[int, list[int]] = {}
        self.squared_error = 0

    def add(self, difference: int, expected: int, scored: int) -> None:
        self.squared_error += (scored - expected) ** 2
        if difference < 0:
            difference, expected, scored = -difference, 100 - expected, 100 - scored
        band = min(difference - difference % DIFFERENCE_BAND, LAST_DIFFERENCE)
        sums = self.bands.setdefault(band, [0, 0, 0])
        sums[0] += 1
        sums[1] += expected
        sums[2] += scored


def _games(met: Counter[tuple[int, int | None]]) -> int:
    """A game is in both players' calculations, or in only one: against a guest, say."""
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
    """For every released month whose run has none yet, the newest first."""
    waiting = Period.objects.filter(run__isnull=False, edition__isnull=False, run__statistics=None)
    for run, edition in list(waiting.values_list("run", "edition")):
        rows = Entry.objects.filter(edition=edition).values_list(*ENTRY_COLUMNS)
        stored = Calculation.objects.filter(run=run, report__isnull=False).order_by("report_id")
        columns = stored.values_list("report", "player", "rating", "lines").iterator(5_000)
        calculations = ((report, player, own, json.loads(lines)) for report, player, own, lines in columns)
        counts = month_statistics(rows.iterator(20_000), calculations)
        Statistics.objects.get_or_create(run_id=run, defaults={"figures": counts})


def stored_statistics(rating_list: RatingList) -> dict[date, MonthStatistics]:
    """By month, the oldest first, as each month now stands."""
    periods = Period.objects.filter(rating_list=rating_list, run__statistics__isnull=False)
    return dict(periods.order_by("month").values_list("month", "run__statistics__figures"))
