"""Between the stored standings and the plain ones that the rulebooks compute with."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

import orjson
from django.db.models import Max, Min

from federation.database.bulk import among, insert_rows, plain_rows
from federation.models import RatingList
from federation.rulebooks import terms
from federation.rulebooks.base import Rulebook
from players.models import Player, Standing

COLUMNS = ("rating", "k", "total_games", "peak", "last_active", "pool", "has_adopted")


def standings_on(
    rating_list: RatingList, month: date, players: Collection[int] | None = None
) -> dict[int, terms.Standing]:
    """One month's list: all of it, or these players' part."""
    stored = Standing.objects.filter(rating_list=rating_list).in_month(rating_list.nearest_month(month))
    if players is not None:
        stored = stored.filter(among("player", players))
    standings = {}
    rows = plain_rows(stored.values_list("player", *COLUMNS))
    for player, rating, k, games, peak, active, pool, adopted in rows:
        entries, waiting = _read_pool(pool) if pool else ((), ())
        standings[player] = terms.standing_from((rating, k, games, peak, active, entries, waiting, adopted))
    return standings


def store_standings(
    rating_list: RatingList, month: date, changed: Mapping[int, terms.Standing], until: date | None = None
) -> None:
    """Add a month's changes after the latest stored ones or, with `until`, a list before all of them."""
    if until is None:
        Standing.objects.filter(among("player", changed), rating_list=rating_list, until=None).update(
            until=month
        )
    span = (rating_list.pk, month, until)
    rows = (
        (player, *span, *(standing := changed[player])[:5], _write_pool(standing), standing.has_adopted)
        for player in sorted(changed)  # In the order of their index.
    )
    insert_rows(Standing, ("player_id", "rating_list_id", "since", "until", *COLUMNS), rows)


def forget_standings(rating_list: RatingList, month: date) -> None:
    """Take back everything stored for this month and later."""
    Standing.objects.filter(rating_list=rating_list, since__gte=month).delete()
    Standing.objects.filter(rating_list=rating_list, until__gte=month).update(until=None)


def earlier_months(rating_list: RatingList) -> list[date]:
    """Of the imported lists before the opening one."""
    stored = Standing.objects.filter(rating_list=rating_list, since__lt=rating_list.opening_month or date.min)
    return list(stored.order_by("since").values_list("since", flat=True).distinct())


def store_earlier_list(rating_list: RatingList, month: date, standings: Mapping[int, terms.Standing]) -> None:
    """A whole list before the opening one. It stands until the next that the office has."""
    stored = Standing.objects.filter(rating_list=rating_list)
    until = stored.filter(since__gt=month).aggregate(next=Min("since"))["next"] or rating_list.opening_month
    stored.filter(since=month).delete()
    stored.filter(since__lt=month, until__gt=month).update(until=month)
    store_standings(rating_list, month, standings, until)


def make_room_for_opening(rating_list: RatingList, month: date) -> date:
    """Drop the opening list and what does not precede the new one. Returns the earliest month then."""
    stored = Standing.objects.filter(rating_list=rating_list)
    stored.filter(since__gte=min(month, rating_list.opening_month or month)).delete()
    kept = stored.aggregate(first=Min("since"), last=Max("since"))
    if kept["last"]:
        stored.filter(since=kept["last"]).update(until=month)
    earliest: date = kept["first"] or month
    return earliest


def replace_standing(rating_list: RatingList, month: date, player: int, standing: terms.Standing) -> None:
    """Correct one player's standing in a month. The later months must then be replayed."""
    stored = Standing.objects.filter(rating_list=rating_list, player=player)
    until = stored.filter(since__gt=month).aggregate(next=Min("since"))["next"]
    stored.filter(since=month).delete()
    store_standings(rating_list, month, {player: standing}, until)


def swap_standings(rating_list: RatingList, month: date, one: int, other: int) -> None:
    """Exchange what two players held up to a month. The later months must then be replayed."""
    stored = Standing.objects.filter(rating_list=rating_list, player__in=[one, other], since__lte=month)
    rows = list(stored.all())
    stored.delete()
    for row in rows:
        row.player_id = one if row.player_id == other else other
    Standing.objects.bulk_create(rows)


def juniors_on(
    rating_list: RatingList, month: date, players: Collection[int] | None = None
) -> frozenset[int]:
    return juniors_under(rating_list.rules.of_list(month), month, players)


def juniors_under(rulebook: Rulebook, month: date, players: Collection[int] | None = None) -> frozenset[int]:
    born_after = rulebook.juniors_born_after(month)
    if born_after is None:
        return frozenset()
    juniors = Player.objects.born_after(*born_after)
    if players is not None:
        juniors = juniors.filter(among("pk", players))
    return frozenset(key for (key,) in plain_rows(juniors.values_list("pk")))


def _write_pool(standing: terms.Standing) -> str:
    if not standing.pool and not standing.waiting:
        return ""
    return orjson.dumps([standing.pool, standing.waiting], default=list).decode()


def _read_pool(text: str) -> tuple[tuple[terms.PoolEntry, ...], tuple[terms.PoolEntry, ...]]:
    pool, waiting = orjson.loads(text)
    return _entries(pool), _entries(waiting)


def _entries(stored: list[list[Any]]) -> tuple[terms.PoolEntry, ...]:
    return tuple(
        terms.PoolEntry(report, event, date.fromisoformat(month), *rest)
        for report, event, month, *rest in stored
    )
