"""From the players' standings to the rows of a list."""

from collections.abc import Container, Iterator, Mapping
from datetime import date

from federation.rulebooks.base import Rulebook
from federation.rulebooks.terms import UNRATED, Standing

# position, rank, player, rating, change, games, k. An inactive player has no rank, a newcomer no change.
Row = tuple[int, int | None, int, int, int | None, int, int]


def rank_list(
    rulebook: Rulebook,
    month: date,
    standings: Mapping[int, Standing],
    before: Mapping[int, Standing],
    games: Mapping[int, int],
    unlisted: Container[int],
) -> Iterator[Row]:
    """The active players by rating, equal ratings sharing a rank (S11.2), and then the inactive ones."""
    since = rulebook.active_since(month)
    order = sorted(
        (standing.last_active is None or standing.last_active < since, -standing.rating, player)
        for player, standing in standings.items()
        if standing.rating and player not in unlisted
    )
    rank, above = 0, None
    for position, (inactive, negated, player) in enumerate(order, 1):
        if negated != above:
            rank, above = position, negated
        previous = before.get(player, UNRATED).rating
        change = -negated - previous if previous else None
        k = standings[player].k or 0
        yield position, None if inactive else rank, player, -negated, change, games.get(player, 0), k
