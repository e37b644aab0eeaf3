"""The official half-yearly rankings (S2.1-2): certain months' lists, with the change since the last one."""

from collections.abc import Iterable

from federation.rulebooks.months import add_months
from ratings.lists.editions import PublishedList
from ratings.lists.selection import ShownEntry
from ratings.models import Edition, Period

MONTHS_BETWEEN_RANKINGS = 6


def is_ranking(period: Period) -> bool:
    return period.month.month in period.rating_list.rules.of_list(period.month).ranking_months


def ranking_before(edition: PublishedList) -> Edition | None:
    """The ranking of six months earlier, in its newest edition. None if `edition` is no ranking.

    If `edition` has been superseded, use the edition that was the newest when `edition` was released.
    """
    if not isinstance(edition, Edition) or not is_ranking(edition.period):
        return None
    period = edition.period
    month = add_months(period.month, -MONTHS_BETWEEN_RANKINGS)
    editions = Edition.objects.filter(period__rating_list=period.rating_list, period__month=month)
    if edition.pk != period.edition_id:
        editions = editions.filter(pk__lt=edition.pk)
    return editions.select_related("period").order_by("number").last()


def changes_since(earlier: Edition | None, entries: Iterable[ShownEntry]) -> dict[int, int]:
    """Each player's change of rating since the earlier edition, for the players who are on both."""
    if earlier is None:
        return {}
    now = {entry.player.pk: entry.rating for entry in entries}
    then = earlier.entries.filter(player__in=now).values_list("player", "rating")
    return {player: now[player] - rating for player, rating in then}
