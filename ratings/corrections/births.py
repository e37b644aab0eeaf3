"""Released lists that printed another K than the player's birth now gives."""

from collections.abc import Collection
from datetime import date
from functools import cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from federation.database.bulk import among
from federation.models import RatingList
from federation.rulebooks.months import add_months, months_from
from federation.web.wording import month_in_words
from players.models import BirthChange, Player, Standing
from players.standings import juniors_on
from ratings.importing.standings import ESTABLISHED_GAMES


class WrongK(NamedTuple):
    player: Player
    rating_list: RatingList
    month: date  # the first list that printed it
    printed: int
    due: int
    may_be_new: bool = (
        False  # The opening list's total of games may be assumed, and fewer give the printed K.
    )

    def __str__(self) -> str:
        text = _("%(name)s (%(id)s): %(list)s, %(month)s printed K %(printed)s. Their birth gives %(due)s.")
        names = {"name": self.player.name, "id": self.player.national_id, "list": self.rating_list}
        if self.may_be_new:
            text += " " + _(
                "The opening list has 30 games for them, which may only be assumed. If they had fewer, the "
                "printed K was right: correct their opening total of games instead."
            )
        return text % (self._asdict() | names | {"month": month_in_words(self.month)})


def waiting_players() -> list[int]:
    changes = BirthChange.objects.filter(state=BirthChange.State.OPEN)
    return list(changes.values_list("player", flat=True))


def wrong_ks(players: Collection[int] | None = None) -> list[WrongK]:
    """One for each player and list. By default of those whose changed birth waits for the officer."""
    keys = waiting_players() if players is None else players
    if not keys:
        return []
    # An erased player has no birth any more, and keeps the age that was stored.
    standings = Standing.objects.filter(among("player", keys), player__erased=False, player__merged_into=None)
    found = [each for rating_list in RatingList.objects.all() for each in _on(rating_list, standings, keys)]
    return sorted(found, key=lambda each: each.player.pk)


def _on(rating_list: RatingList, standings: QuerySet[Standing], keys: Collection[int]) -> list[WrongK]:
    if rating_list.latest_month is None:
        return []
    rulebook_of = cache(rating_list.rules.of_list)
    juniors = cache(lambda month: juniors_on(rating_list, month, keys))
    rated = standings.filter(rating_list=rating_list, rating__isnull=False).order_by("since")
    first: dict[int, tuple[date, int, int, bool]] = {}
    for key, since, until, k, rating, peak, games in rated.values_list(
        "player", "since", "until", "k", "rating", "peak", "total_games"
    ):
        assert rating
        for month in months_from(since, add_months(until, -1) if until else rating_list.latest_month):
            is_junior = key in juniors(month)
            due, at_other_age = (
                rulebook_of(month).k(rating, peak or rating, games, each)
                for each in (is_junior, not is_junior)
            )
            if due != k == at_other_age:
                is_assumed = games == ESTABLISHED_GAMES and since == rating_list.opening_month
                may_be_new = is_assumed and k == rulebook_of(month).k(rating, peak or rating, 0, is_junior)
                first.setdefault(key, (month, at_other_age, due, may_be_new))
    players = Player.objects.filter(among("pk", first)).in_bulk()
    return [WrongK(players[key], rating_list, *rest) for key, rest in first.items()]
