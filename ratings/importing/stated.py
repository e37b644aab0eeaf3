"""What was stated of a player for the opening list, apart from the rating.

A standing's peak is never below its rating, and an unrated player's standing is empty. So the standing alone
cannot give back what a mistyped rating has covered. Imports and corrections both go through this module.
"""

from collections.abc import Collection, Mapping
from datetime import date
from typing import NamedTuple

from federation.database.bulk import among, insert_rows
from federation.models import RatingList
from federation.rulebooks.base import Rulebook
from federation.rulebooks.terms import UNRATED, Standing
from ratings.models import StatedFigures


class Stated(NamedTuple):
    total_games: int
    last_active: date
    peak: int | None = None
    peak_by_k: int | None = None  # the lowest peak that fits the stated K

    def standing(self, rulebook: Rulebook, rating: int, junior: bool) -> Standing:
        peak = max(rating, self.peak or self.peak_by_k or 0)
        k = rulebook.k(rating, peak, self.total_games, junior)
        return Standing(rating, k, self.total_games, peak, self.last_active)


def _evident_from(standing: Standing) -> Stated | None:
    if not (standing.rating and standing.last_active):
        return None
    peak = None if standing.peak == standing.rating else standing.peak
    return Stated(standing.total_games, standing.last_active, peak)


def stated_of(
    rating_list: RatingList, standings: Mapping[int, Standing], players: Collection[int] | None = None
) -> dict[int, Stated]:
    """For everybody, or only for `players`. `standings` are theirs on the opening list."""
    stored = StatedFigures.objects.filter(rating_list=rating_list)
    if players is not None:
        stored = stored.filter(among("player", players))
    evident = {key: stated for key, each in standings.items() if (stated := _evident_from(each))}
    return evident | {key: Stated(*rest) for key, *rest in stored.values_list("player", *Stated._fields)}


def store_stated(
    rating_list: RatingList,
    stated: Mapping[int, Stated],
    standings: Mapping[int, Standing],
    players: Collection[int] | None = None,
) -> None:
    """Replace everybody's rows, or those of `players`. What the standing shows needs no row."""
    old = StatedFigures.objects.filter(rating_list=rating_list)
    (old if players is None else old.filter(among("player", players))).delete()
    rows = (
        (rating_list.pk, key, *each)
        for key, each in stated.items()
        if each != _evident_from(standings.get(key, UNRATED))
    )
    insert_rows(StatedFigures, ("rating_list_id", "player_id", *Stated._fields), rows)


def swap_stated(rating_list: RatingList, one: int, other: int) -> None:
    """They go with the opening standings, when a merge exchanges those."""
    stated = stated_of(rating_list, {}, [one, other])
    swapped = {one if key == other else other: each for key, each in stated.items()}
    store_stated(rating_list, swapped, {}, [one, other])
