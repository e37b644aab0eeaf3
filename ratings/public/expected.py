"""A player's expected rating from their approved games, computed by the same function as a release."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from typing import NamedTuple

from django.db.models import Q

from federation.models import RatingList
from federation.rulebooks.base import Rulebook
from federation.rulebooks.calculation import pool
from federation.rulebooks.calculation.month import rate_month
from federation.rulebooks.months import add_months, months_from
from federation.rulebooks.terms import UNRATED, PlayedEvent, Standing
from players.models import Adoption, Player, Reset
from players.recognised.adoptions import adoptions_for
from players.standings import juniors_on, standings_on
from tournaments.models import Report
from tournaments.reports.played import played_events


class FirstRatingProgress(NamedTuple):
    """How far a newcomer is from a first rating."""

    games: int
    needed: int
    lacks_half_point: bool


class Expected(NamedTuple):
    month: date
    rating: int | None
    change: int | None
    progress: FirstRatingProgress | None
    reports: list[Report]


class Outlook(NamedTuple):
    expected: Expected | None  # on the first list for which the player has approved games
    later: list[tuple[Report, date]]  # approved for a list after that
    waiting: list[Report]  # sent, but not yet approved


def first_rating_progress(rulebook: Rulebook, month: date, standing: Standing) -> FirstRatingProgress | None:
    if standing.rating or rulebook.gives_entry_ratings:
        return None
    entries = pool.expire(rulebook, month, standing).pool
    has_scored = any(entry.half_points for entry in entries)
    return FirstRatingProgress(
        rulebook.qualifying_games(entries), rulebook.first_rating_games, not has_scored
    )


def outlook(rating_list: RatingList, player: Player) -> Outlook:
    # An event elsewhere is private until it is approved.
    is_open = Q(state=Report.State.APPROVED) | Q(state=Report.State.SUBMITTED, event__elsewhere=False)
    participations = player.participations.filter(is_guest=False, is_bystander=False)
    reports = Report.objects.filter(is_open, month=None, event__rating_list=rating_list)
    reports = reports.filter(pk__in=participations.values("report")).select_related("event")
    approved, waiting = [], []
    for report in reports.order_by("last_day", "pk"):
        report.event.rating_list = rating_list
        if report.state == Report.State.APPROVED:
            official = report.event.category_rules.official
            approved.append((report, rating_list.month_for(report.last_day, official=official)))
        else:
            waiting.append(report)
    if not approved:
        return Outlook(None, [], waiting)
    first = min(month for _report, month in approved)
    expected = _expect(rating_list, first, player, [report for report, month in approved if month == first])
    return Outlook(expected, [(report, month) for report, month in approved if month > first], waiting)


def _expect(rating_list: RatingList, month: date, player: Player, reports: list[Report]) -> Expected:
    rules, latest = rating_list.rules, rating_list.nearest_month(month)
    events = _with_adoptions(rating_list, played_events(reports, rules))
    players = {key for event in events for key in event.players}
    lists = {latest: standings_on(rating_list, latest, players)}

    @cache
    def start_list(when: date) -> Mapping[int, Standing]:
        return lists[when] if when in lists else standings_on(rating_list, when, players)

    # Compute the months in between too, because they can bring a reset or another K.
    for when in months_from(add_months(latest, 1), month):
        current, juniors = lists[add_months(when, -1)], juniors_on(rating_list, when, players)
        resets = Reset.objects.filter(rating_list=rating_list, month=when, player__in=players)
        granted = dict(resets.values_list("player", "rating"))
        due = events if when == month else []
        lists[when] = current | rate_month(rules, when, current, due, start_list, juniors, granted).changed
    before, after = (lists[when].get(player.pk, UNRATED) for when in (latest, month))
    change = after.rating - before.rating if after.rating and before.rating else None
    return Expected(
        month, after.rating, change, first_rating_progress(rules.of_list(month), month, after), reports
    )


def _with_adoptions(rating_list: RatingList, events: Sequence[PlayedEvent]) -> list[PlayedEvent]:
    players = {key for event in events for key in event.players}
    any_granted = Adoption.objects.filter(rating_list=rating_list, player__in=players).exists()
    return [
        replace(event, adoptions=adoptions_for(rating_list, event.first_day, event.players))
        if any_granted or rating_list.rules.on(event.first_day).adopts_from
        else event
        for event in events
    ]
