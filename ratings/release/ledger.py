"""Computing months in memory, one after another, from a stored list. Nothing is written here."""

from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from federation.database.bulk import among
from federation.models import RatingList
from federation.rulebooks.calculation.month import rate_month
from federation.rulebooks.calculation.ranking import ListRow, rank_list
from federation.rulebooks.months import add_months
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import MonthResult, PlayedEvent, Standing
from players.history.start_ratings import past_standings
from players.standings import standings_on
from ratings.release.inputs import Inputs
from tournaments.models import Report
from tournaments.reports.played import played_events


@dataclass
class Computed:
    month: date
    inputs: Inputs
    result: MonthResult
    before: Mapping[int, Standing]
    after: Mapping[int, Standing]

    def rows(self) -> Iterator[ListRow]:
        rulebook = self.inputs.rules.of_list(self.month)
        return rank_list(
            rulebook, self.month, self.after, self.before, self.result.games, self.inputs.unlisted
        )


def stored_events(keys: Collection[int], rules: Rules) -> list[PlayedEvent]:
    reports = Report.objects.filter(among("pk", keys)).select_related("event")
    return played_events(reports.defer("stated", "warnings"), rules)


class Ledger:
    def __init__(self, rating_list: RatingList, month: date) -> None:
        self.rating_list = rating_list
        self.first_month = self.month = month
        self.standings = self.first_standings = self.stored(month)
        self.changes: dict[date, dict[int, Standing]] = {}

    def stored(self, month: date, players: Collection[int] | None = None) -> dict[int, Standing]:
        return standings_on(self.rating_list, month, players)

    def past(
        self, month: date, players: Collection[int], merged: Mapping[int, int]
    ) -> dict[int, Standing] | None:
        """What past lists give as start ratings to the events of the month that comes next."""
        return past_standings(self.rating_list, month, players, add_months(self.month, 1), merged)

    def played(self, reports: Collection[int], rules: Rules) -> list[PlayedEvent]:
        return stored_events(reports, rules)

    def opening(self, inputs: Inputs) -> Computed:
        """The opening list is not computed. It consists of the standings that the ledger starts from."""
        return Computed(self.month, inputs, MonthResult(), {}, self.standings)

    def advance(self, inputs: Inputs) -> Computed:
        rules = inputs.rules
        events = self.played(inputs.reports, rules)
        events = [
            replace(event, adoptions=inputs.adoptions_in(event.report))
            if event.report in inputs.adoptions
            else event
            for event in events
        ]

        @cache
        def start_list(month: date) -> Mapping[int, Standing]:
            if month >= self.month:
                return self.standings
            if month >= self.first_month:
                since = [changed for when, changed in reversed(self.changes.items()) if when <= month]
                return ChainMap(*since, self.first_standings)
            starting = [event for event in events if rules.month_in_force(event.first_day) == month]
            players = {player for event in starting for player in event.players}
            past = self.past(month, players, inputs.merged_then | inputs.merged_since)
            return self.stored(self.rating_list.nearest_month(month), players) if past is None else past

        month, before = add_months(self.month, 1), self.standings
        result = rate_month(rules, month, before, events, start_list, inputs.juniors, inputs.resets)
        self.month, self.standings, self.changes[month] = month, before | result.changed, result.changed
        return Computed(month, inputs, result, before, self.standings)
