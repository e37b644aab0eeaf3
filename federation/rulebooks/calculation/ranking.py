"""From the players' standings to the rows of a list."""

from collections.abc import Container, Iterator, Mapping
from datetime import date
from operator import itemgetter
from typing import Final

from federation.rulebooks.base import Rulebook
from federation.rulebooks.terms import UNRATED, Standing

# A plain tuple, because a list can have a million rows. An inactive player has no rank, a newcomer no change.
ListRow = tuple[int, int | None, int, int, int | None, int, int]


class InRow:
    """The index of each value in a ListRow, as in `row[InRow.RANK]`."""

    POSITION: Final = 0
    RANK: Final = 1
    PLAYER: Final = 2
    RATING: Final = 3
    CHANGE: Final = 4
    GAMES: Final = 5
    K: Final = 6


def rank_list(
    rulebook: Rulebook,
    month: date,
    standings: Mapping[int, Standing],
    before: Mapping[int, Standing],
    games: Mapping[int, int],
    unlisted: Container[int],
) -> Iterator[ListRow]:
    """The active players by rating, equal ratings sharing a rank (S11.2), and then the inactive ones."""
    since = rulebook.active_since(month)
    order = [
        (
            player,
            rating,
            (standing.last_active or date.min) >= since,
            before.get(player, UNRATED).rating,
            games.get(player, 0),
            standing.k or 0,
        )
        for player, standing in standings.items()
        if (rating := standing.rating) and player not in unlisted
    ]
    # Stable sorts on plain numbers are several times quicker than one on tuples.
    by_player, by_rating, by_activity = map(itemgetter, range(3))
    order.sort(key=by_player)
    order.sort(key=by_rating, reverse=True)
    order.sort(key=by_activity, reverse=True)
    rank, rating_above = 0, None
    for position, (player, rating, is_active, previous, counted, k) in enumerate(order, 1):
        if rating != rating_above:
            rank, rating_above = position, rating
        change = rating - previous if previous else None
        yield position, rank if is_active else None, player, rating, change, counted, k
