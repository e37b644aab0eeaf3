"""Start ratings for events that began before the opening list came into force (S1.4)."""

from collections.abc import Collection, Mapping
from datetime import date

from federation.database.bulk import among, plain_rows
from federation.models import RatingList
from federation.rulebooks.terms import Standing
from players.models import PastList, Player, UsedStartList


def past_list_in_force(rating_list: RatingList, month: date) -> PastList | None:
    """For a month before the opening list. Before the earliest past list, that one serves."""
    lists = rating_list.past_lists
    return lists.filter(month__lte=month).last() or lists.first()


def past_standings(
    rating_list: RatingList,
    month: date,
    players: Collection[int] | None,
    rated_in: date | None = None,
    merged: Mapping[int, int] | None = None,
) -> dict[int, Standing] | None:
    """The ratings and K in force in `month`, or None where no past list gives them.

    For events on the list `rated_in`, these are the ones that it was released with. `merged` maps
    duplicates to the players who were kept, by default as the register has them.
    """
    if month >= (rating_list.opening_month or date.min):
        return None
    used = (
        rated_in
        and UsedStartList.objects.filter(rating_list=rating_list, rated_in=rated_in, month=month).first()
    )
    past_list = past_list_in_force(rating_list, month)
    if used.ratings is None if used else past_list is None:
        return None
    kept_of = duplicates_of(players) if merged is None else merged
    kept_of = {key: kept for key, kept in kept_of.items() if players is None or kept in players}
    wanted = None if players is None else {*players, *kept_of}
    figures = listed_figures(past_list, wanted)
    figures |= {int(key): each for key, each in used.ratings.items()} if used and used.ratings else {}
    own = {key: Standing(each[0], each[1]) for key, each in figures.items() if each}
    # A player's own rating comes before a duplicate's.
    found = {kept: own[key] for key, kept in sorted(kept_of.items()) if key in own} | own
    return {
        key: each for key, each in found.items() if key not in kept_of and (players is None or key in players)
    }


def listed_figures(
    past_list: PastList | None, players: Collection[int] | None
) -> dict[int, list[int] | None]:
    """The rating and K of each of these players who is on the list."""
    if past_list is None:
        return {}
    entries = (
        past_list.entries.all() if players is None else past_list.entries.filter(among("player", players))
    )
    return {
        key: [rating, k] for key, rating, k in plain_rows(entries.values_list("player", "rating", "start_k"))
    }


def duplicates_of(players: Collection[int] | None) -> dict[int, int]:
    merged = Player.objects.exclude(merged_into=None)
    merged = merged if players is None else merged.filter(among("merged_into", players))
    return dict(merged.values_list("pk", "merged_into"))
