"""The pools of the opening list, made from the games that newcomers brought."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from datetime import date
from itertools import groupby
from operator import attrgetter

from django.db.models import Q
from django.utils.translation import gettext_noop

from federation.models import RatingList
from federation.rulebooks import terms
from federation.rulebooks.base import Rulebook
from federation.rulebooks.calculation import pool
from federation.rulebooks.months import add_months
from federation.rulebooks.terms import UNRATED, PoolEntry
from players.models import Player, Standing
from players.standings import replace_standing, standings_on, store_standings
from ratings.models import BroughtGame
from ratings.models.imports import BroughtGameQuerySet


def brought_by(rating_list: RatingList | int, player: Player) -> BroughtGameQuerySet:
    """The player's own games, and those of the duplicates that were merged into them. Replaced ones too."""
    return BroughtGame.objects.filter(
        Q(player=player) | Q(player__merged_into=player), rating_list=rating_list
    )


def store_pools(rating_list: RatingList, month: date, pools: Mapping[int, terms.Standing]) -> None:
    """Replace all pools of the opening month."""
    Standing.objects.filter(rating_list=rating_list, since=month, rating=None).delete()
    store_standings(rating_list, month, pools)


def refill_pool(rating_list: RatingList, month: date, player: Player) -> None:
    """Rebuild one player's opening pool, after their games have changed. A replay must follow."""
    old = standings_on(rating_list, month, [player.pk]).get(player.pk, UNRATED)
    games = brought_by(rating_list, player).current().select_related("player")
    pools, _left_out = pools_from(rating_list.rules.of_list(month), month, games, rated=())
    new = pools.get(player.pk, UNRATED)
    if not old.rating and new.pool != old.pool:
        replace_standing(rating_list, month, player.pk, new)


def owner_of(game: BroughtGame) -> int:
    return game.player.merged_into_id or game.player_id


def pools_from(
    rulebook: Rulebook, month: date, games: Iterable[BroughtGame], rated: Container[int]
) -> tuple[dict[int, terms.Standing], Counter[str]]:
    """Return the standings of those who have a pool, and the games left out, by reason."""
    pools: dict[int, terms.Standing] = {}
    left_out = Counter[str]()
    brought_under: dict[object, int] = {}
    for number, group in groupby(games, attrgetter("entry")):
        event = list(group)
        first, count = event[0], len(event)
        player, came_in = owner_of(first), first.month
        results = (player, came_in, *sorted((game.opponent_rating, game.score) for game in event))
        if brought_under.setdefault(results, first.player_id) != first.player_id:
            continue  # The file had this event under both entries of a merged player.
        if player in rated:
            left_out[gettext_noop("Games left out because the player has a rating")] += count
        elif came_in > month:
            left_out[gettext_noop("Games left out because they are later than the opening list")] += count
        else:
            totals = sum(game.score for game in event), sum(game.opponent_rating for game in event)
            entry = PoolEntry(number, number, came_in, count, *totals, against_rated=count)
            standing = pool.expire(rulebook, came_in, pools.get(player, UNRATED))
            pools[player], reason = pool.enter(rulebook, standing, entry, is_part=False)
            if came_in <= add_months(month, -rulebook.pool_lists):
                left_out[gettext_noop("Games left out because they are too old")] += count
            elif reason:
                left_out[gettext_noop("Games left out because the newcomer had not scored yet")] += count
    pools = {player: pool.expire(rulebook, month, standing) for player, standing in pools.items()}
    return {player: standing for player, standing in pools.items() if standing.pool}, left_out
