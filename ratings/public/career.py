"""A player's career on each list: their standing, their past months and their expected rating."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.months import add_months
from federation.rulebooks.terms import UNRATED, Standing
from players.models import Player
from players.standings import standings_on
from ratings.lists.past import past_months
from ratings.lists.selection import ShownEntry
from ratings.models import Calculation, Entry, Period
from ratings.public.expected import FirstRatingProgress, Outlook, first_rating_progress, outlook
from ratings.public.explain import Remark, first_number
from ratings.public.played_games import Played, Score, by_colour

RECENT_MONTHS = 12


class Month(NamedTuple):
    month: date
    entry: ShownEntry | None
    has_calculation: bool = False
    is_imported: bool = False


@dataclass
class Career:
    rating_list: RatingList
    standing: Standing
    entry: ShownEntry | None  # on the latest list
    every_month: list[Month]  # with a list, even if the player is not on it. The newest first.
    progress: FirstRatingProgress | None
    outlook: Outlook
    colours: dict[str, Score]
    first_number: Remark | None

    @cached_property
    def months(self) -> list[Month]:
        return [month for month in self.every_month if month.entry or month.has_calculation]

    @cached_property
    def points(self) -> list[tuple[date, int]]:
        return [(each.month, each.entry.rating) for each in reversed(self.months) if each.entry]

    @property
    def graph(self) -> list[tuple[date, int | None]]:
        """The points, and a break wherever the player is missing from the lists between two of them."""
        stretches = groupby(reversed(self.every_month), lambda month: month.entry is None)
        missing = [next(months).month for is_missing, months in stretches if is_missing]
        breaks = [(month, None) for month in missing if self.points[0][0] < month < self.points[-1][0]]
        return [*self.points, *breaks]

    @property
    def last_listed(self) -> Month | None:
        return next((month for month in self.months if month.entry), None)

    @property
    def own_lists_begin(self) -> date | None:
        """The opening list's month, if the player has imported ratings before it."""
        return self.rating_list.opening_month if self.months and self.months[-1].is_imported else None

    @property
    def peak(self) -> int | None:
        return max([self.standing.peak or 0, *(rating for _, rating in self.points)]) or None

    @property
    def peak_month(self) -> date | None:
        """None for a peak that is on no published list."""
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
    def needs_one_game(self) -> bool:
        """An unrated player has no `progress` where the first game gives a rating."""
        return not (self.standing.rating or self.progress)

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
    months = defaultdict(list)
    for period in periods:
        month = Month(period.month, entries.get(period.edition_id), period.run_id in runs)
        months[period.rating_list_id].append(month)
    for past in past_months(player):
        months[past.rating_list_id].append(Month(past.month, past.entry, is_imported=True))
    found = []
    for rating_list in RatingList.objects.exclude(latest_month=None):
        latest = rating_list.nearest_month(date.max)
        coming = add_months(latest, 1)
        own = months[rating_list.pk]
        standing = standings_on(rating_list, latest, [player.pk]).get(player.pk, UNRATED)
        career = Career(
            rating_list,
            standing,
            entry=next((month.entry for month in own if month.month == latest), None),
            every_month=own,
            progress=first_rating_progress(rating_list.rules.of_list(coming), coming, standing),
            outlook=outlook(rating_list, player),
            colours=by_colour([game for game in games if game.rating_list_id == rating_list.pk]),
            first_number=first_number(rating_list, player),
        )
        found.append(career)
    return sorted(found, key=lambda career: career.is_blank)
