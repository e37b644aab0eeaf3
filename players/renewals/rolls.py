"""Whose membership is up for renewal, and how far each club has come."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.months import add_months
from players.models import Club, Membership, Renewal, Season
from players.standings import standings_on

State = Renewal.State


def current_season() -> Season | None:
    return Season.objects.last()


def roll(season: Season) -> QuerySet[Membership]:
    """The memberships that can be renewed, each with its `state` or None. A lapsed one still can."""
    own = Renewal.objects.filter(season=season, membership=OuterRef("pk"))
    later = Membership.objects.filter(player=OuterRef("player")).exclude(pk=OuterRef("pk"))
    later = later.filter(Q(last_day=None) | Q(last_day__gt=OuterRef("last_day")))
    is_due = Q(last_day=None) & (Q(first_day=None) | Q(first_day__lt=season.opened_on))
    if season.closed_on:
        is_due = Q(last_day=last_day_of(season), state=State.LAPSED) & ~Q(Exists(later))
    memberships = Membership.objects.annotate(state=Subquery(own.values("state"))).filter(is_due)
    living = memberships.filter(player__erased=False, player__died_on=None, player__merged_into=None)
    return living.select_related("player", "club").order_by("player__last_name", "player__first_name", "pk")


def not_renewed(season: Season) -> QuerySet[Membership]:
    return roll(season).filter(Q(state=None) | ~Q(state=State.RENEWED))


def last_day_of(season: Season) -> date:
    """Of a membership that lapses. None ends in the past, so that nobody has played without one."""
    return max(season.first_day - timedelta(days=1), season.closed_on or today())


class ClubProgress(NamedTuple):
    club: Club | None
    renewed: int
    declined: int
    unanswered: int


def progress_of_clubs(season: Season) -> list[ClubProgress]:
    """Those that have not answered come first."""
    counts: dict[int | None, Counter[str | None]] = defaultdict(Counter)
    for club, state in roll(season).values_list("club", "state"):  # type: ignore[misc]
        counts[club][state] += 1
    clubs = Club.objects.in_bulk()
    rows = [
        ClubProgress(
            clubs.get(key or 0), own[State.RENEWED], own[State.DECLINED] + own[State.LAPSED], own[None]
        )
        for key, own in counts.items()
    ]
    return sorted(rows, key=lambda row: (not row.unanswered, not row.club, str(row.club)))


class Loss(NamedTuple):
    rating_list: RatingList
    month: date  # the first list without them
    memberships: list[tuple[Membership, int]]  # with the player's rating, the highest first


def losses(season: Season) -> list[Loss]:
    """The rated players whom each list would lose if the renewal were closed today."""
    leaving = {
        each.player_id: each
        for each in not_renewed(season)
        if not (each.player.admitted or each.player.excluded)
    }
    found = []
    for rating_list in RatingList.objects.all():
        if rating_list.latest_month and rating_list.next_month:
            after = add_months(rating_list.rules.month_in_force(last_day_of(season)), 1)
            standings = standings_on(rating_list, rating_list.latest_month, leaving.keys())
            rated = [(leaving[key], each.rating) for key, each in standings.items() if each.rating]
            rated.sort(key=lambda each: (-each[1], each[0].pk))
            found.append(Loss(rating_list, max(after, rating_list.next_month), rated))
    return found
