"""The facts that pending corrections have changed.

They are quick to read, and a replay needs nothing else that a correction changes. So a preview can make the
correction, read these, roll it back at once, and replay with no lock.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Min, QuerySet

from federation.database.bulk import among
from federation.models import RatingList
from federation.rulebooks.months import add_months
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import PlayedEvent, Standing
from players.standings import Span, spans_of
from ratings.models import Period
from ratings.release.inputs import Inputs, corrected
from ratings.release.ledger import Ledger, stored_events
from tournaments.models import Participant


@dataclass
class Corrected:
    rating_list: RatingList
    periods: list[Period]  # from the first that is corrected
    inputs: list[Inputs] = field(default_factory=list)  # for each period
    events: dict[int, PlayedEvent] = field(default_factory=dict)  # that are new, or have one of `players`
    players: Collection[int] = ()  # whose standings or games were changed
    standings: list[Span] = field(default_factory=list)  # all of theirs


def released(rating_list: RatingList) -> QuerySet[Period]:
    return rating_list.periods.exclude(run=None).select_related("edition").order_by("month")


def read_corrected(players: Collection[int] = ()) -> list[Corrected]:
    """One for each list that has a pending correction."""
    found = []
    theirs = set(Participant.objects.filter(among("player", players)).values_list("report", flat=True))
    for rating_list in RatingList.objects.all():
        if first := rating_list.corrections.filter(pending=True).aggregate(first=Min("month"))["first"]:
            periods = list(released(rating_list).filter(month__gte=first).select_related("run"))
            facts = Corrected(rating_list, periods, players=players, standings=spans_of(rating_list, players))
            for period in periods:
                assert period.run
                stored = Inputs.from_json(period.run.inputs)
                facts.inputs.append(inputs := corrected(rating_list, period.month, stored))
                changed = set(inputs.reports) - (set(stored.reports) - theirs)
                if changed:
                    facts.events |= {each.report: each for each in stored_events(changed, inputs.rules)}
            found.append(facts)
    return found


class CorrectedLedger(Ledger):
    """Starts from the list before the first corrected one, and prefers the corrected facts to the stored."""

    def __init__(self, facts: Corrected) -> None:
        self.facts, first = facts, facts.periods[0].month
        super().__init__(
            facts.rating_list, max(add_months(first, -1), facts.rating_list.opening_month or first)
        )

    def stored(self, month: date, players: Collection[int] | None = None) -> dict[int, Standing]:
        standings, month = super().stored(month, players), self.rating_list.nearest_month(month)
        for player in self.facts.players:
            standings.pop(player, None)
        for player, since, until, standing in self.facts.standings:
            if since <= month < (until or date.max) and (players is None or player in players):
                standings[player] = standing
        return standings

    def played(self, reports: Collection[int], rules: Rules) -> list[PlayedEvent]:
        changed = self.facts.events
        others = super().played([key for key in reports if key not in changed], rules)
        return [*others, *(changed[key] for key in reports if key in changed)]
