"""A newcomer's results, from the first counted game to the first rating."""

from datetime import date

from federation.rulebooks.base import Rulebook
from federation.rulebooks.months import add_months
from federation.rulebooks.terms import PoolEntry, Standing


def expire(rulebook: Rulebook, month: date, standing: Standing) -> Standing:
    too_old = add_months(month, -rulebook.pool_lists)
    return standing._replace(
        pool=tuple(entry for entry in standing.pool if entry.month > too_old),
        waiting=tuple(entry for entry in standing.waiting if entry.month > too_old),
    )


def enter(rulebook: Rulebook, standing: Standing, entry: PoolEntry, *, is_part: bool) -> tuple[Standing, str]:
    """Add one report's games to the pool.

    Return the new standing, and the reason why the games stay out of the pool (empty if they went in).
    """
    if rulebook.drops_scoreless_events and not entry.half_points and not standing.pool:
        if is_part:
            return standing._replace(waiting=(*standing.waiting, entry)), "waiting"
        return standing, "scoreless"
    if not standing.waiting:
        # The usual case. Building the standing is faster than `_replace`.
        rating, k, total_games, peak, last_active, pool, _waiting, has_adopted = standing
        return Standing(rating, k, total_games, peak, last_active, (*pool, entry), (), has_adopted), ""
    joining = [part for part in standing.waiting if part.event == entry.event and entry.half_points]
    waiting = tuple(part for part in standing.waiting if part not in joining)
    return standing._replace(pool=(*standing.pool, *joining, entry), waiting=waiting), ""


def earns_rating(rulebook: Rulebook, standing: Standing) -> bool:
    enough = rulebook.qualifying_games(standing.pool) >= rulebook.first_rating_games
    return enough and any(entry.half_points for entry in standing.pool)
