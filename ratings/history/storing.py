"""The only code that changes past lists. The caller must hold the lock on the lists."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Min, QuerySet

from federation.database.bulk import insert_rows, plain_rows
from federation.models import RatingList
from players.history.start_ratings import duplicates_of, listed_figures, past_list_in_force
from players.models import PastEntry, PastList, UsedStartList
from ratings.release.digests import digest_of
from tournaments.models import Participant, Report

ENTRY_COLUMNS = ("position", "rank", "player_id", "rating", "start_k", "k", "games", "club")


class PastRow(NamedTuple):
    player: int
    rating: int
    start_k: int
    k: int | None
    games: int | None
    club: str


@contextmanager
def changing_past_lists(rating_list: RatingList) -> Iterator[None]:
    """Every change to past lists is made inside this, so that no released rating can move."""
    _put_aside_used_start_ratings(rating_list)
    yield
    first = rating_list.past_lists.aggregate(first=Min("month"))["first"]
    rating_list.earliest_month = first or rating_list.opening_month
    rating_list.save(update_fields=["earliest_month"])


def store_past_list(
    rating_list: RatingList, month: date, rows: Iterable[tuple[Any, ...]], *, is_published: bool
) -> None:
    """It replaces the list of that month, if there is one. The rows are as `PastRow`."""
    rating_list.past_lists.filter(month=month).delete()
    entries = list(_ranked(rows))
    key = rating_list.past_lists.create(
        month=month, is_published=is_published, listed=len(entries), digest=digest_of(entries)
    ).pk
    insert_rows(PastEntry, ("past_list_id", *ENTRY_COLUMNS), [(key, *each) for each in entries])


def stored_entries(past_list: PastList) -> list[tuple[Any, ...]]:
    return plain_rows(past_list.entries.order_by("position").values_list(*ENTRY_COLUMNS))


def stored_past_rows(rating_list: RatingList, month: date) -> dict[int, PastRow]:
    past_list = rating_list.past_lists.filter(month=month).first()
    rows = (PastRow(*row) for _position, _rank, *row in stored_entries(past_list)) if past_list else ()
    return {row.player: row for row in rows}


def reports_from_before_opening(rating_list: RatingList) -> QuerySet[Report]:
    """The approved reports whose start ratings are on a past list, or would be if there were one."""
    opening_day = (
        rating_list.rules.list_date(rating_list.opening_month) if rating_list.opening_month else date.min
    )
    return Report.objects.approved().filter(event__rating_list=rating_list, first_day__lt=opening_day)


def _ranked(rows: Iterable[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    """By rating and then by player, as the office's own lists. Equal ratings share a rank."""
    player_of, rating_of = itemgetter(0), itemgetter(1)
    rank, rating_above = 0, 0
    for position, row in enumerate(sorted(sorted(rows, key=player_of), key=rating_of, reverse=True), 1):
        if rating_of(row) != rating_above:
            rank, rating_above = position, rating_of(row)
        yield position, rank, *row


def _put_aside_used_start_ratings(rating_list: RatingList) -> None:
    """What is put aside stays. Only players whom a correction has brought in since are added."""
    rated = reports_from_before_opening(rating_list).exclude(month=None)
    lines = Participant.objects.filter(report__in=rated)
    players: dict[tuple[Any, date], set[int]] = defaultdict(set)
    for rated_in, first_day, player in lines.values_list("report__month", "report__first_day", "player"):
        players[rated_in, rating_list.rules.month_in_force(first_day)] |= {player} - {None}
    for (rated_in, month), keys in players.items():
        past_list = past_list_in_force(rating_list, month)
        used, _is_new = UsedStartList.objects.get_or_create(
            rating_list=rating_list, rated_in=rated_in, month=month, defaults={"ratings": past_list and {}}
        )
        if used.ratings is not None:
            keys |= duplicates_of(keys).keys()
            figures = listed_figures(past_list, keys)
            used.ratings = {str(key): figures.get(key) for key in sorted(keys)} | used.ratings
            used.save()
