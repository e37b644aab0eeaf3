"""A player's career on each list: their standing, their past months and their expected rating."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.months import add_months
from federation.rulebooks.terms import UNRATED, Standing
from players.models import Player
from players.standings import standings_on
from ratings.models import Calculation, Entry, Period
from ratings.public.expected import FirstRatingProgress, Outlook, first_rating_progress, outlook
from ratings.public.played_games import Played, Score, by_colour

RECENT_MONTHS = 12


class Month(NamedTuple):
    period: Period
    entry: Entry | None
    has_calculation: bool


@dataclass
class Career:
    rating_list: RatingList
    standing: Standing
    entry: Entry | None  # on the latest list
    months: list[Month]  # the newest first
    progress: FirstRatingProgress | None
    outlook: Outlook
    colours: dict[str, Score]

    @property
    def points(self) -> list[tuple[date, int]]:
        return [(period.month, entry.rating) for period, entry, _ in reversed(self.months) if entry]

    @property
    def peak(self) -> int | None:
        return max([self.standing.peak or 0, *(rating for _, rating in self.points)]) or None

    @property
    def peak_month(self) -> date | None:
        """None for a peak from before the opening list."""
        peak = self.peak
        return next((month for month, rating in self.points if rating == peak), None)

    @property
    def recent(self) -> list[Month]:
        return self.months[:RECENT_MONTHS]

    @property
    def older(self) -> list[Month]:
        return self.months[RECENT_MONTHS:]

    @property
    def is_blank(self) -> bool:
        return not (self.months or self.standing.rating or self.standing.pool or any(self.outlook))

    @property
    def in_force_from(self) -> date | None:
        """The latest list's date, if it was released early and that day has not come."""
        latest = self.rating_list.latest_month
        day = latest and self.rating_list.rules.list_date(latest)
        return day if day and day > today() else None


def careers(player: Player, periods: list[Period], games: list[Played]) -> list[Career]:
    """The player's career on each list. Lists with nothing to show come last."""
    stored = Entry.objects.filter(edition__in=[period.edition_id for period in periods], player=player)
    entries: dict[int | None, Entry] = {entry.edition_id: entry for entry in stored}
    calculations = Calculation.objects.filter(run__in=[period.run_id for period in periods], player=player)
    runs = set(calculations.values_list("run", flat=True))
    months = [Month(period, entries.get(period.edition_id), period.run_id in runs) for period in periods]
    found = []
    for rating_list in RatingList.objects.exclude(latest_month=None):
        latest = rating_list.nearest_month(date.max)
        coming = add_months(latest, 1)
        own = [month for month in months if month.period.rating_list_id == rating_list.pk]
        standing = standings_on(rating_list, latest, [player.pk]).get(player.pk, UNRATED)
        career = Career(
            rating_list,
            standing,
            entry=next((month.entry for month in own if month.period.month == latest), None),
            months=[month for month in own if month.entry or month.has_calculation],
            progress=first_rating_progress(rating_list.rules.of_list(coming), coming, standing),
            outlook=outlook(rating_list, player),
            colours=by_colour([game for game in games if game.rating_list_id == rating_list.pk]),
        )
        found.append(career)
    return sorted(found, key=lambda career: career.is_blank)
