"""Whose membership is to be billed. Each member is billed once a year, to their first club of that year."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import F, Q
from django.db.models.functions import Coalesce

from federation.rulebooks.months import add_months
from players.models import Club, Membership, Renewal
from players.renewals.rolls import current_season, not_renewed
from tournaments.fees.prices import tariff_on
from tournaments.models import BilledMember, Item, Tariff


class Due(NamedTuple):
    player: int
    club: Club
    year: date
    tariff: Tariff
    item: str


def _anniversary(day: date, years: int) -> date:
    return add_months(day, 12 * years) + timedelta(days=day.day - 1)


def members_due(tariffs: Sequence[Tariff], last_day: date) -> Iterator[Due]:
    """A year of membership begins on the anniversary of the first tariff."""
    for count in range(last_day.year - tariffs[0].first_day.year + 1):
        first, following = (_anniversary(tariffs[0].first_day, count + more) for more in (0, 1))
        if first <= last_day:
            yield from _of_year(tariffs, first, min(last_day, following - timedelta(days=1)))


def _of_year(tariffs: Sequence[Tariff], year: date, last_day: date) -> Iterator[Due]:
    billed = BilledMember.objects.filter(year=year).values_list(Coalesce("player__merged_into", "player"))
    seen, clubs = {key for (key,) in billed}, Club.objects.in_bulk()
    memberships = Membership.objects.annotate(joined=Membership.JOINED).filter(
        Q(joined=None) | Q(joined__lte=last_day),
        Q(joined=None) | Q(last_day=None) | Q(last_day__gte=F("joined")),
        Q(last_day=None) | Q(last_day__gte=year),
        Q(player__died_on=None) | Q(player__died_on__gte=year),
        player__erased=False,
        player__merged_into=None,
        club__isnull=False,
    )
    # A membership that is not renewed runs on into the season only until the officer closes the renewal.
    lapsed = Renewal.objects.filter(state=Renewal.State.LAPSED, season__first_day__lte=year)
    memberships = memberships.exclude(
        pk__in=lapsed.filter(membership__last_day__isnull=False).values("membership")
    )
    if (season := current_season()) and not season.closed_on and season.first_day <= year:
        memberships = memberships.exclude(pk__in=not_renewed(season).values("pk"))
    in_order = memberships.order_by(F("joined").asc(nulls_first=True), "pk")
    for player, club, joined, born in in_order.values_list("player", "club", "joined", "player__birth_year"):
        if player not in seen and (tariff := tariff_on(tariffs, max(year, joined or year))):
            seen.add(player)
            item = Item.JUNIOR_MEMBER if tariff.is_junior(born, year) else Item.MEMBER
            yield Due(player, clubs[club], year, tariff, item)
