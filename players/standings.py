"""Converts between stored standings and the plain tuples that the rulebooks compute with."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date
from typing import Any, NamedTuple

import orjson
from django.db.models import Min

from federation.database.bulk import among, insert_rows, plain_rows
from federation.models import RatingList
from federation.rulebooks import terms
from federation.rulebooks.base import Rulebook
from players.history.start_ratings import past_standings
from players.models import Player, Standing

COLUMNS = ("rating", "k", "total_games", "peak", "last_active", "pool", "has_adopted")


def standings_on(
    rating_list: RatingList, month: date, players: Collection[int] | None = None, rated_in: date | None = None
) -> dict[int, terms.Standing]:
    """One month's standings by player key, for everybody or only for `players`.

    Pass `rated_in` for the start list of an event that this month's list rates, or has rated.
    """
    if (past := past_standings(rating_list, month, players, rated_in)) is not None:
        return past
    stored = Standing.objects.filter(rating_list=rating_list).in_month(rating_list.nearest_month(month))
    if players is not None:
        stored = stored.filter(among("player", players))
    standings = {}
    rows = plain_rows(stored.values_list("player", *COLUMNS))
    for player, rating, k, games, peak, active, pool, adopted in rows:
        entries, waiting = _read_pool(pool) if pool else ((), ())
        standings[player] = terms.standing_from((rating, k, games, peak, active, entries, waiting, adopted))
    return standings


class Span(NamedTuple):
    player: int
    since: date
    until: date | None
    standing: terms.Standing


def spans_of(rating_list: RatingList, players: Collection[int]) -> list[Span]:
    """Every standing that these few players have had."""
    stored = Standing.objects.filter(among("player", players), rating_list=rating_list)
    spans = []
    for row in stored.order_by("player", "since"):
        pool = _read_pool(row.pool) if row.pool else ((), ())
        figures = row.rating, row.k, row.total_games, row.peak, row.last_active, *pool, row.has_adopted
        spans.append(Span(row.player_id, row.since, row.until, terms.standing_from(figures)))
    return spans


def store_standings(
    rating_list: RatingList, month: date, changed: Mapping[int, terms.Standing], until: date | None = None
) -> None:
    """Store the standings that changed in a month.

    Without `until`, they end the players' latest standings. With it, no other row is touched.
    """
    if until is None:
        Standing.objects.filter(among("player", changed), rating_list=rating_list, until=None).update(
            until=month
        )
    list_pk = rating_list.pk

    def rows() -> Iterator[tuple[Any, ...]]:
        for player in sorted(changed):  # In the order of the table's index.
            rating, k, games, peak, active, entries, waiting, adopted = changed[player]
            pool = _write_pool(entries, waiting) if entries or waiting else ""
            yield player, list_pk, month, until, rating, k, games, peak, active, pool, adopted

    insert_rows(Standing, ("player_id", "rating_list_id", "since", "until", *COLUMNS), rows())


def forget_standings(rating_list: RatingList, month: date) -> None:
    """Delete the standings stored for this month and later, so that the previous ones apply again."""
    Standing.objects.filter(rating_list=rating_list, since__gte=month).delete()
    Standing.objects.filter(rating_list=rating_list, until__gte=month).update(until=None)


def replace_standing(rating_list: RatingList, month: date, player: int, standing: terms.Standing) -> None:
    """Correct one player's standing in a month. The later months must then be replayed."""
    stored = Standing.objects.filter(rating_list=rating_list, player=player)
    until = stored.filter(since__gt=month).aggregate(next=Min("since"))["next"]
    stored.filter(since=month).delete()
    store_standings(rating_list, month, {player: standing}, until)


def swap_standings(rating_list: RatingList, month: date, one: int, other: int) -> None:
    """Exchange two players' standings up to a month. The later months must then be replayed."""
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


def _write_pool(pool: tuple[terms.PoolEntry, ...], waiting: tuple[terms.PoolEntry, ...]) -> str:
    return orjson.dumps([pool, waiting], default=list).decode()


def _read_pool(text: str) -> tuple[tuple[terms.PoolEntry, ...], tuple[terms.PoolEntry, ...]]:
    pool, waiting = orjson.loads(text)
    return _entries(pool), _entries(waiting)


def _entries(stored: list[list[Any]]) -> tuple[terms.PoolEntry, ...]:
    return tuple(
        terms.PoolEntry(report, event, date.fromisoformat(month), *rest)
        for report, event, month, *rest in stored
    )
