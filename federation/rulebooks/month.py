"""A month as a pure function. Previews, drafts, releases and corrections all call `rate_month`."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from operator import attrgetter

from federation.rulebooks import counting, pool
from federation.rulebooks.base import Rulebook
from federation.rulebooks.event import Field, rate_event
from federation.rulebooks.months import add_months
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import (
    ACTIVITY,
    PART,
    UNRATED,
    Calculation,
    MonthResult,
    PlayedEvent,
    PoolEntry,
    Standing,
)

Standings = Mapping[int, Standing]


def rate_month(
    rules: Rules,
    month: date,
    current: Standings,
    events: Iterable[PlayedEvent],
    start_list: Callable[[date], Standings],
    juniors: frozenset[int] = frozenset(),
    resets: Mapping[int, int | None] | None = None,
) -> MonthResult:
    """The list of `month`, from the list before it. `start_list` gives an earlier list by its month."""
    work = _Month(rules, month, current, juniors)
    for player, rating in (resets or {}).items():
        work.reset(player, rating)
    for event in sorted(events, key=attrgetter("last_day", "first_day", "name", "event", "report")):
        work.add(event, start_list(rules.month_in_force(event.first_day)))
    return work.close()


class _Month:
    def __init__(self, rules: Rules, month: date, current: Standings, juniors: frozenset[int]) -> None:
        self.rules, self.month, self.before, self.juniors = rules, month, current, juniors
        self.rulebook = rules.of_list(month)
        previous = rules.of_list(add_months(month, -1))
        self.replaced = previous if previous.code != self.rulebook.code else None
        self.standings = {
            player: pool.expire(self.rulebook, month, standing)
            if standing.pool or standing.waiting
            else standing
            for player, standing in current.items()
        }
        self.result = MonthResult()
        self.rated: dict[int, list[Calculation]] = {}
        self.adopted: dict[int, int] = {}
        self.pool_grew: set[int] = set()
        self.kept_active: set[int] = set()

    def reset(self, player: int, rating: int | None) -> None:
        standing = self.standings.get(player, UNRATED)
        if rating:
            k = self.rulebook.k(rating, rating, standing.total_games, player in self.juniors)
            self.standings[player] = standing._replace(
                rating=rating, k=k, peak=max(rating, standing.peak or 0)
            )
            self.result.note(player, "reset", before=standing.rating, rating=rating)
        else:
            self.standings[player] = Standing(has_adopted=standing.has_adopted)
            self.result.note(player, "reset_unrated", before=standing.rating)

    def add(self, event: PlayedEvent, start_list: Standings) -> None:
        rulebook = self.rules.on(event.first_day)
        found = rate_event(rulebook, event, start_list, self.standings, self.juniors)
        for player, calculation in found.calculations.items():
            if calculation.lines:
                self.result.calculations.append(calculation)
            if calculation.games and calculation.rating:
                self.rated.setdefault(player, []).append(calculation)
                if player in found.adopting:
                    self.adopted.setdefault(player, found.adopting[player])
            elif calculation.games:
                self._add_to_pool(rulebook, event, found, calculation)
        if self.rulebook.team_play_is_activity:
            self._keep_active(event, found.calculations)

    def _keep_active(self, event: PlayedEvent, calculations: dict[int, Calculation]) -> None:
        """Activity without a counted game: a league under way (S4.3), a team forfeit (S4.4)."""
        if event.scope == ACTIVITY:
            for player, calculation in calculations.items():
                if any(line[-1] == "activity_only" for line in calculation.lines):
                    self.kept_active.add(player)
        for player in counting.team_forfeit_winners(event) & calculations.keys():
            self.kept_active.add(player)
            if calculations[player].rating and not calculations[player].games:
                calculations[player].notes += (("forfeit_activity", {}),)

    def _add_to_pool(
        self, rulebook: Rulebook, event: PlayedEvent, found: Field, calculation: Calculation
    ) -> None:
        player = calculation.player
        temporary = found.temporary.get(player) if rulebook.pools_round_robin_at_own_average else None
        if temporary:
            calculation.lines = [
                line if line[6] else (*line[:4], temporary.adjusted, None, "") for line in calculation.lines
            ]
        counted = [line for line in calculation.lines if not line[6]]
        entry = PoolEntry(
            event.report,
            event.event,
            self.month,
            calculation.games,
            calculation.half_points,
            total_value=sum(line[4] or 0 for line in counted),
            against_rated=sum(line[1] in found.start for line in counted),
            temporary=temporary.rating if temporary else None,
        )
        standing = self.standings.get(player, UNRATED)
        self.standings[player], reason = pool.enter(rulebook, standing, entry, is_part=event.scope == PART)
        if reason:
            calculation.lines = [(*line[:6], line[6] or reason) for line in calculation.lines]
            calculation.games = 0
        else:
            self.pool_grew.add(player)

    def close(self) -> MonthResult:
        for player, rating in self.adopted.items():
            self.standings[player] = Standing(rating, has_adopted=True)
        for player, standing in self.standings.items():
            if standing.rating:
                standing = self._new_rating(player, standing, standing.rating)
            elif player in self.pool_grew and pool.earns_rating(self.rulebook, standing):
                standing = self._first_rating(player, standing)
            if standing != self.before.get(player, UNRATED):
                self.result.changed[player] = standing
        return self.result

    def _new_rating(self, player: int, standing: Standing, rating: int) -> Standing:
        rulebook, games, last_active = self.rulebook, 0, standing.last_active
        if calculations := self.rated.get(player):
            games = self.result.games[player] = sum([calculation.games for calculation in calculations])
            if limit := rulebook.k_limit(games):
                _limit_k(calculations, limit, games)
            rating += rulebook.round_change(sum([calculation.change for calculation in calculations]))
        if games or player in self.kept_active:
            last_active = self.month
        if self.replaced and (taken_over := rulebook.take_over(self.replaced, rating)):
            rating, (key, figures) = taken_over
            self.result.note(player, key, **figures)
        if rating < rulebook.floor:
            if not rulebook.raises_to_floor:
                self.result.note(player, "below_floor", rating=rating, floor=rulebook.floor)
                self.result.games.pop(player, None)
                return Standing(has_adopted=standing.has_adopted)
            self.result.note(player, "raised_to_floor", rating=rating, floor=rulebook.floor)
            rating = rulebook.floor
        peak, total_games = max(rating, standing.peak or 0), standing.total_games + games
        k = rulebook.k(rating, peak, total_games, player in self.juniors)
        if (rating, k, total_games, peak, last_active) == standing[:5]:
            return standing
        return Standing(rating, k, total_games, peak, last_active, (), (), standing.has_adopted)

    def _first_rating(self, player: int, standing: Standing) -> Standing:
        rulebook = self.rulebook
        rating, (key, figures) = rulebook.first_rating(standing.pool)
        self.result.note(player, key, **figures, reports=[entry.report for entry in standing.pool])
        if rating < rulebook.floor:
            if not rulebook.raises_to_floor:
                self.result.note(player, "first_below_floor", floor=rulebook.floor)
                return standing
            self.result.note(player, "raised_to_floor", rating=rating, floor=rulebook.floor)
            rating = rulebook.floor
        games = self.result.games[player] = sum(entry.games for entry in standing.pool)
        k = rulebook.k(rating, rating, games, player in self.juniors)
        return Standing(rating, k, games, rating, self.month, has_adopted=standing.has_adopted)


def _limit_k(calculations: list[Calculation], limit: int, games: int) -> None:
    for calculation in calculations:
        if calculation.k and calculation.k > limit:
            calculation.change = calculation.change // calculation.k * limit
            calculation.k = limit
            calculation.notes += (("k_limited", {"games": games, "k": limit}),)
