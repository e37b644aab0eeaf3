from datetime import date

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from ratings.public.charts import Points, Series
from ratings.public.guide import chosen_list, guide_page
from ratings.statistics.monthly import (
    LAST_DIFFERENCE_BAND,
    RATING_BAND,
    MonthStatistics,
    mean_rating,
    scores_by_difference,
    stored_statistics,
)


def statistics(request: HttpRequest, code: str | None = None) -> HttpResponse:
    chosen = chosen_list(code)
    months = stored_statistics(chosen)
    if not months:
        return guide_page(request, "statistics", "ratings/statistics/statistics.html", chosen)
    latest = max(months)
    # The opening list was imported, so its number of games is unknown, not zero.
    rated = {month: counts for month, counts in months.items() if month > (chosen.opening_month or date.min)}
    return guide_page(
        request,
        "statistics",
        "ratings/statistics/statistics.html",
        chosen,
        latest_month=latest,
        latest=months[latest],
        is_rated=latest in rated,
        mean=mean_rating(months[latest]),
        distribution=_distribution(months[latest]),
        means=[(month, mean_rating(counts)) for month, counts in months.items()],
        scores=_scores(months),
        active=[(month, counts["active"]) for month, counts in months.items()],
        games=[(month, counts["games"]) for month, counts in rated.items()],
    )


def _distribution(counts: MonthStatistics) -> Points:
    players = {band: active for band, active in counts["distribution"]}  # noqa: C416  (the pairs are lists)
    if not players:
        return []
    return [(band, players.get(band, 0)) for band in range(min(players), max(players) + 1, RATING_BAND)]


def _scores(months: dict[date, MonthStatistics]) -> Series:
    rows = [
        (f"{band}+" if band == LAST_DIFFERENCE_BAND else str(band), expected, scored)
        for band, expected, scored in scores_by_difference(months.values())
    ]
    return {
        _("Expected score, in per cent"): [(band, expected) for band, expected, _scored in rows],
        _("Real score, in per cent"): [(band, scored) for band, _expected, scored in rows],
    }
