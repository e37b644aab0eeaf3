"""The office's released months as plain values, which can be recomputed without the database."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from federation.background.progress import advancing
from federation.models import RatingList
from federation.rulebooks.calculation.month import Standings
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import PlayedEvent, Standing
from players.standings import standings_on
from ratings.release.corrected import released
from ratings.release.inputs import Inputs
from ratings.release.ledger import stored_events
from tournaments.models import Report


class Month(NamedTuple):
    """What `rate_month` needs besides the lists and the events."""

    rules: Rules
    juniors: frozenset[int]
    resets: Mapping[int, int | None]


@dataclass
class Season:
    lists: dict[date, Standings]  # from the opening list on, in order
    months: dict[date, Month] = field(default_factory=dict)
    # By report. An event that began before the opening list has its own `start_list`.
    events: dict[int, PlayedEvent] = field(default_factory=dict)
    rated_in: dict[int, date | None] = field(default_factory=dict)  # None if it waits for the next list

    @cached_property
    def opening(self) -> date:
        return min(self.lists)

    @cached_property
    def start_months(self) -> dict[int, date]:
        """By report, the month of the list in force on its first day."""
        return {
            report: self.months[self.rated_in[report] or max(self.months)].rules.month_in_force(
                event.first_day
            )
            for report, event in self.events.items()
        }


def read_lists(rating_list: RatingList) -> dict[date, Standings]:
    lists: dict[date, Standings] = {}
    # Most standings stay the same from month to month, and are held only once.
    known: dict[Standing, Standing] = {}
    for month in advancing(list(released(rating_list).values_list("month", flat=True)), 10):
        standings = standings_on(rating_list, month)
        lists[month] = {player: known.setdefault(each, each) for player, each in standings.items()}
    return lists


def read_season(rating_list: RatingList, lists: dict[date, Standings]) -> Season:
    season = Season(lists)
    for period in advancing(list(released(rating_list).select_related("run")), 10):
        assert period.run
        inputs = Inputs.from_json(period.run.inputs)
        season.months[period.month] = Month(inputs.rules, inputs.juniors, inputs.resets)
        for event in stored_events(inputs.reports, inputs.rules):
            adoptions = inputs.adoptions_in(event.report) if event.report in inputs.adoptions else {}
            season.events[event.report] = replace(event, adoptions=adoptions)
            season.rated_in[event.report] = period.month
    waiting = Report.objects.approved().filter(
        event__rating_list=rating_list, month=None, last_day__gt=rating_list.rules.closing_day(season.opening)
    )
    for event in stored_events(list(waiting.values_list("pk", flat=True)), rating_list.rules):
        season.events[event.report], season.rated_in[event.report] = event, None
    for report, month in season.start_months.items():
        if month < season.opening:
            event = season.events[report]
            start_list = standings_on(rating_list, month, event.players, season.rated_in[report])
            season.events[report] = replace(event, start_list=start_list)
    return season
