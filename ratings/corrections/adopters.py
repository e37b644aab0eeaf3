"""Players who have started on another list from a rating that a correction moves.

A released list keeps the figure that it adopted, until its own report is corrected.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from federation.database.bulk import among
from federation.models import RatingList
from players.models import Player
from players.recognised.adoptions import adopts_from
from players.standings import standings_on
from ratings.release.inputs import Inputs
from ratings.release.replay import Replayed
from tournaments.models import Participant, Report


class Adopter(NamedTuple):
    report: int
    text: str


def adopters(source: RatingList, months: Sequence[Replayed]) -> Iterator[Adopter]:
    moved = {month.period.month: {key: new for key, _old, new in month.moves} for month in months}
    adoptions_used = cache(_adoptions_used)
    for report, players in _rated_on_adopting_lists(source, moved):
        rating_list, first_day = report.event.rating_list, report.first_day
        ratings = moved.get(source.nearest_month(source.rules.month_in_force(first_day)), {})
        if not (theirs := players & ratings.keys()) or adopts_from(rating_list, first_day) != source:
            continue
        start = standings_on(rating_list, rating_list.rules.month_in_force(first_day), theirs)
        newcomers = theirs - {key for key, each in start.items() if each.rating or each.has_adopted}
        for player in Player.objects.filter(among("pk", newcomers)).order_by("pk"):
            old = adoptions_used(rating_list, report.month).get(report.pk, {}).get(player.pk)
            if old != (new := ratings[player.pk]):
                text = _(
                    "%(list)s, “%(event)s”: %(name)s started from %(old)s, and would now start from %(new)s."
                )
                names = {"list": rating_list, "event": report.name, "name": player.name}
                yield Adopter(report.pk, text % (names | {"old": old or "–", "new": new or "–"}))


def _rated_on_adopting_lists(
    source: RatingList, moved: Mapping[date, Collection[int]]
) -> Iterator[tuple[Report, set[int]]]:
    """Each report that such a list has rated since, with those of the moved players who are in it."""
    lists = [
        each
        for each in RatingList.objects.exclude(pk=source.pk)
        if any(each.rules.on(version.since).adopts_from for version in each.rules.versions)
    ]
    if not lists or not moved:
        return
    rated = Report.objects.approved().filter(event__rating_list__in=lists, month__gte=min(moved))
    keys = {key for players in moved.values() for key in players}
    lines = Participant.objects.filter(among("player", keys), is_guest=False, report__in=rated)
    players = defaultdict(set)
    for key, player in lines.values_list("report", "player"):
        players[key].add(player)
    reports = Report.objects.filter(among("pk", players)).prefetch_related("event__rating_list")
    yield from ((report, players[report.pk]) for report in reports.order_by("first_day", "pk"))


def _adoptions_used(rating_list: RatingList, month: date) -> dict[int, dict[int, int]]:
    inputs = Inputs.from_json(rating_list.periods.values_list("run__inputs", flat=True).get(month=month))
    return {report: inputs.adoptions_in(report) for report in inputs.adoptions}
