"""A month as a pure function. Previews, drafts, releases and corrections all call `rate_month`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from operator import attrgetter

from federation.rulebooks.base import Rulebook
from federation.rulebooks.calculation import counting, pool
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.calculation.event import Field, rate_event
from federation.rulebooks.calculation.tables import rating_change
from federation.rulebooks.months import add_months
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import (
    ACTIVITY,
    PART,
    UNRATED,
    Calculation,
    EntryRating,
    MonthResult,
    PlayedEvent,
    PoolEntry,
    Standing,
    left_out_of,
    standing_from,
)

Standings = Mapping[int, Standing]


@collector_paused()
def rate_month(
    rules: Rules,
    month: date,
    current: Standings,
    events: Iterable[PlayedEvent],
    start_list: Callable[[date], Standings],
    juniors: frozenset[int] = frozenset(),
    resets: Mapping[int, int | None] | None = None,
) -> MonthResult:
    """Compute the list of `month` from `current`, the list before it.

    `start_list` returns an earlier list, given its month.
    """
    work = _Month(rules, month, current, juniors)
    for player, rating in (resets or {}).items():
        work.reset(player, rating)
    for event in sorted(events, key=attrgetter("last_day", "first_day", "place", "name", "event", "report")):
        work.add(event, event.start_list or start_list(rules.month_in_force(event.first_day)))
    return work.close()


class _Month:
    def __init__(self, rules: Rules, month: date, current: Standings, juniors: frozenset[int]) -> None:
        self.rules, self.month, self.before, self.juniors = rules, month, current, juniors
        self.rulebook = rules.of_list(month)
        previous = rules.of_list(add_months(month, -1))
        self.replaced_rulebook = previous if previous.code != self.rulebook.code else None
        self.standings = dict(current)
        self.touched = {player for player, standing in current.items() if standing.pool or standing.waiting}
        for player in self.touched:
            self.standings[player] = pool.expire(self.rulebook, month, current[player])
        self.result = MonthResult()
        self.rated: dict[int, list[Calculation]] = defaultdict(list)
        self.adopted: dict[int, int] = {}
        self.entered: dict[int, EntryRating] = {}
        self.pool_grew: set[int] = set()
        self.kept_active: set[int] = set()

    def reset(self, player: int, rating: int | None) -> None:
        standing = self.standings.get(player, UNRATED)
        self.touched.add(player)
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
        event_field = rate_event(rulebook, event, start_list, self.standings, self.juniors)
        self.result.calculations += [each for each in event_field.calculations.values() if each.lines]
        for player, calculation in event_field.calculations.items():
            if calculation.games and calculation.rating:
                self.rated[player].append(calculation)
            elif calculation.games:
                self._add_to_pool(rulebook, event, event_field, calculation)
        for player, rating in event_field.adopting.items():
            if event_field.calculations[player].games:
                self.adopted.setdefault(player, rating)
        for player, entry in event_field.entering.items():
            if entry == event.entry_ratings.get(player):
                self.result.entry_ratings[event.report, player] = entry
            if player in event_field.calculations and event_field.calculations[player].games:
                self.entered.setdefault(player, entry)
        if self.rulebook.team_play_is_activity:
            self._keep_active(event, event_field.calculations)

    def _keep_active(self, event: PlayedEvent, calculations: dict[int, Calculation]) -> None:
        """Record activity without a counted game: a running league (S4.3), a team forfeit win (S4.4)."""
        if event.scope == ACTIVITY:
            for player, calculation in calculations.items():
                if "activity_only" in map(left_out_of, calculation.lines):
                    self.kept_active.add(player)
        if not self.rulebook.team_forfeit_is_activity:
            return
        for player in counting.team_forfeit_winners(event) & calculations.keys():
            self.kept_active.add(player)
            if calculations[player].rating and not calculations[player].games:
                calculations[player].notes += (("forfeit_activity", {}),)

    def _add_to_pool(
        self, rulebook: Rulebook, event: PlayedEvent, event_field: Field, calculation: Calculation
    ) -> None:
        player = calculation.player
        temporary = event_field.temporary.get(player) if rulebook.pools_round_robin_at_own_average else None
        if temporary:  # F8.58: each game that counts is pooled against the adjusted average.
            calculation.lines = [
                (number, opponent, colour, score, value, expected, left_out)
                if left_out
                else (number, opponent, colour, score, temporary.adjusted, None, "")
                for number, opponent, colour, score, value, expected, left_out in calculation.lines
            ]
        total_value = against_rated = 0
        for _round, opponent, _colour, _score, value, _expected, left_out in calculation.lines:
            if value and not left_out:
                total_value += value
                against_rated += opponent in event_field.start
        entry = PoolEntry(
            event.report,
            event.event,
            self.month,
            calculation.games,
            calculation.half_points,
            total_value,
            against_rated,
            temporary.rating if temporary else None,
        )
        standing = self.standings.get(player, UNRATED)
        self.touched.add(player)
        self.standings[player], reason = pool.enter(rulebook, standing, entry, is_part=event.scope == PART)
        if reason:
            calculation.lines = [
                (number, opponent, colour, score, value, expected, left_out or reason)
                for number, opponent, colour, score, value, expected, left_out in calculation.lines
            ]
            calculation.games = 0
        else:
            self.pool_grew.add(player)

    def close(self) -> MonthResult:
        for player, rating in self.adopted.items():
            self.standings[player] = Standing(rating, has_adopted=True)
        for player, (rating, origin, age_class) in self.entered.items():
            if player not in self.adopted:
                self.standings[player] = Standing(rating)
                self.result.note(player, origin, rating=rating, age_class=age_class, is_entry=True)
        changed, active = self.result.changed, self.rated.keys() | self.kept_active
        k_for, juniors, floor, same_rulebook = (
            self.rulebook.k,
            self.juniors,
            self.rulebook.floor,
            not self.replaced_rulebook,
        )
        for player, standing in self.standings.items():
            if current := standing.rating:
                # Most players did not play, and only their K can change.
                if (
                    same_rulebook
                    and player not in active
                    and floor <= current <= (peak := standing.peak or 0)
                ):
                    if (k := k_for(current, peak, standing.total_games, player in juniors)) != standing.k:
                        changed[player] = standing._replace(k=k)
                    continue
                if (new := self._new_rating(player, standing)) != standing:
                    changed[player] = new
            elif player in self.pool_grew and pool.earns_rating(self.rulebook, standing):
                changed[player] = self._first_rating(player, standing)
        for player in self.touched - changed.keys():
            if self.standings[player] != self.before.get(player, UNRATED):
                changed[player] = self.standings[player]
        return self.result

    def _new_rating(self, player: int, standing: Standing) -> Standing:
        rating, _k, total_games, old_peak, last_active, _pool, _waiting, has_adopted = standing
        assert rating
        rulebook = self.rulebook
        if player in self.rated:
            calculations, games, change = self.rated[player], 0, 0
            for calculation in calculations:
                games += calculation.games
            if limit := rulebook.k_limit(games):
                _limit_k(calculations, limit, games)
            for calculation in calculations:
                change += calculation.change
            rating += rulebook.round_change(change)
            total_games += games
            self.result.games[player], last_active = games, self.month
        elif player in self.kept_active:
            last_active = self.month
        if self.replaced_rulebook and (taken_over := rulebook.take_over(self.replaced_rulebook, rating)):
            rating, (key, values) = taken_over
            self.result.note(player, key, **values)
        if rating < rulebook.floor:
            if not rulebook.raises_to_floor:
                self.result.note(player, "below_floor", rating=rating, floor=rulebook.floor)
                self.result.games.pop(player, None)
                return Standing(has_adopted=has_adopted)
            self.result.note(player, "raised_to_floor", rating=rating, floor=rulebook.floor)
            rating = rulebook.floor
        peak = old_peak if old_peak and old_peak >= rating else rating
        k = rulebook.k(rating, peak, total_games, player in self.juniors)
        return standing_from((rating, k, total_games, peak, last_active, (), (), has_adopted))

    def _first_rating(self, player: int, standing: Standing) -> Standing:
        rulebook = self.rulebook
        rating, (key, values) = rulebook.first_rating(standing.pool)
        self.result.note(player, key, **values, reports=[entry.report for entry in standing.pool])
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
            if calculation.change:  # A protected winner's change stays 0.
                calculation.change = rating_change(limit, calculation.half_points, calculation.expected)
            calculation.k = limit
            calculation.notes += (("k_limited", {"games": games, "k": limit}),)
