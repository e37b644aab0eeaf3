"""What some editions have done to the players whom somebody follows. All of it is on the public pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

from federation.database.bulk import among
from federation.rulebooks.terms import PART
from players.models import Club, Player
from players.privacy.publication import public_players
from ratings.following.bulletins import is_news
from ratings.models import Calculation, Edition, Entry, Follower, Following, Revision
from tournaments.models import Report


class Result(NamedTuple):
    player: Player
    entry: Entry | None  # None while they have no rating
    reports: list[Report]


class Released(NamedTuple):
    edition: Edition
    results: list[Result]


class Corrected(NamedTuple):
    player: Player
    revisions: list[Revision]  # on one list, the oldest month first


class News(NamedTuple):
    released: list[Released]
    corrected: list[Corrected]


def news_for(follower: Follower, editions: QuerySet[Edition]) -> News:
    followings = follower.followings.exclude(confirmed_at=None).select_related("player__merged_into", "club")
    chosen = editions.select_related("period__rating_list", "period__edition").prefetch_related("corrections")
    news = [each for each in chosen.order_by("period__rating_list", "period__month", "pk") if is_news(each)]
    released, revisions = [], defaultdict(list)
    told: dict[int, list[Following]] = defaultdict(list)  # by period
    for edition in news:
        in_time = (
            each for each in followings if each.confirmed_at and each.confirmed_at <= edition.released_at
        )
        followed = [each for each in in_time if each not in told[edition.period_id]]
        players = _players(edition, followed)
        if edition.corrections.all():
            changed = edition.revisions.filter(player__in=players).select_related("player")
            for revision in changed.order_by("player__search_name", "player"):
                revisions[revision.player, edition.period.rating_list_id].append(revision)
        else:
            # If it has been corrected while the mail waited, the mail tells what holds now.
            newest, told[edition.period_id] = edition.period.edition or edition, followed
            if results := list(_results(newest, players)):
                released.append(Released(newest, results))
    return News(released, [Corrected(player, own) for (player, _list), own in revisions.items()])


def _players(edition: Edition, followings: Sequence[Following]) -> QuerySet[Player]:
    followed = [each.followed for each in followings]
    is_followed = Q(pk__in=[each.pk for each in followed if isinstance(each, Player)])
    if clubs := [each for each in followed if isinstance(each, Club)]:
        # In any of the month's editions, since a correction can take a player off the list.
        entries = Entry.objects.filter(edition__in=edition.period.editions.all(), club__in=clubs)
        is_followed |= Q(pk__in=entries.values("player"))
    return public_players().filter(is_followed, died_on=None)


def _results(edition: Edition, followed: QuerySet[Player]) -> Iterator[Result]:
    players = list(followed.order_by("search_name", "pk"))
    theirs = among("player", [each.pk for each in players])
    entries = {each.player_id: each for each in edition.entries.filter(theirs)}
    counted = list(
        Calculation.objects.filter(theirs, run=edition.run_id, games__gt=0).defer("lines", "notes")
    )
    reports = Report.objects.filter(among("pk", {each.report_id for each in counted if each.report_id}))
    by_key, played = reports.select_related("event").defer("stated", "warnings").in_bulk(), defaultdict(list)
    for calculation in counted:
        # A former member is still rated, but is on no list.
        if calculation.player_id in entries or calculation.rating is None:
            played[calculation.player_id].append(by_key[calculation.report_id])
    for player in players:
        entry = entries.get(player.pk)
        if played[player.pk] or (entry and entry.change):
            yield Result(player, entry, sorted(played[player.pk], key=lambda each: (each.last_day, each.pk)))


def is_under_way(report: Report) -> bool:
    """Its name would say where a player will be."""
    return report.scope == PART and not report.event.reports.approved().filter(ends_event=True).exists()
