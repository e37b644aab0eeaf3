"""Recomputing the months up to an old list as the old system may have done it. `rate_month` does the sums."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import dataclass, field, fields, replace
from datetime import date
from functools import cached_property

from federation.rulebooks.calculation import counting
from federation.rulebooks.calculation.month import Standings, rate_month
from federation.rulebooks.months import add_months, months_from
from federation.rulebooks.terms import ROUND_ROBIN, UNRATED, Calculation, MonthResult, PlayedEvent, Standing
from ratings.comparing.agreement import OldList
from ratings.comparing.rounding import ROUNDINGS
from ratings.comparing.season import Season

EVERYBODY = 0  # in place of a player or a report


@dataclass(frozen=True)
class Assumed:
    """What the old system is assumed to have done otherwise than the office."""

    rated_in: dict[int, date | None] = field(default_factory=dict)  # by report; None for not at all
    start_months: dict[int, date] = field(default_factory=dict)  # by report, or for EVERYBODY
    start_ratings: dict[tuple[int, int], int | None] = field(default_factory=dict)  # by report and player
    results: dict[tuple[int, int], str] = field(default_factory=dict)  # by report and the game's place
    opening_ratings: dict[int, int] = field(default_factory=dict)  # by player
    k_of: dict[int, int] = field(default_factory=dict)  # by player
    k_for: dict[int, int] = field(default_factory=dict)  # by the office's K
    roundings: dict[int, str] = field(default_factory=dict)  # by player, or for EVERYBODY

    def __or__(self, other: "Assumed") -> "Assumed":
        return Assumed(*(getattr(self, each.name) | getattr(other, each.name) for each in fields(self)))


@dataclass
class Recomputed:
    lists: dict[date, Standings] = field(default_factory=dict)
    calculations: dict[date, list[Calculation]] = field(default_factory=dict)


class Stretch:
    """The months since the list that was compared before, up to an old list."""

    def __init__(
        self,
        season: Season,
        old: OldList,
        earlier: Mapping[date, Standings],
        rated_in: Mapping[int, date | None],
    ) -> None:
        """`earlier` and `rated_in` are the old system's lists and months, as far as they are known."""
        self.season, self.old, self.earlier, self.rated_in = season, old, earlier, rated_in
        self.months = months_from(add_months(old.since, 1), old.month)
        self.reports = [report for report, month in rated_in.items() if month in self.months]
        self._games: dict[int, dict[int, list[int]]] = {}
        self._winners: dict[int, frozenset[int]] = {}
        self.assumed = Assumed()
        self.assume(Assumed())

    def assume(self, more: Assumed) -> None:
        self.assumed |= more
        self.result = Recomputed({month: {} for month in self.months})
        self.result = self._recompute(self.assumed, None)

    def try_out(self, more: Assumed, players: Set[int]) -> Standings:
        """These players' standings on the old list's month. Everybody else keeps their figures."""
        return self._recompute(self.assumed | more, players).lists[self.old.month]

    @property
    def standings(self) -> Standings:
        return self.result.lists[self.old.month]

    @cached_property
    def reports_of(self) -> Mapping[int, list[int]]:
        reports = defaultdict(list)
        for report in self.reports:
            for player in self.members(report):
                reports[player].append(report)
        return dict(reports)

    def members(self, report: int) -> set[int]:
        event = self.season.events[report]
        return set(event.players) - event.guests.keys() - event.bystanders

    def opponents(self, report: int, player: int) -> set[int]:
        """Those whom the office rates."""
        event = self.season.events[report]
        games = (event.games[place] for place in self._games_in(report).get(player, ()))
        met = {game.black if game.white == player else game.white for game in games}
        return {each for each in met if each and each not in event.guests and each not in event.bystanders}

    def with_opponents(self, players: Iterable[int]) -> set[int]:
        found = set(players)
        for player in list(found):
            for report in self.reports_of.get(player, ()):
                found |= self.opponents(report, player)
        return found

    def start_of(self, report: int, player: int) -> Standing:
        event = self.season.events[report]
        if player in event.guests:
            return Standing(event.guests[player])
        return self._start_list(event, [player], self.assumed, self.result)[player]

    def _recompute(self, assumed: Assumed, players: Set[int] | None) -> Recomputed:
        if players is None:
            reports: Collection[int] = self.reports
        else:
            reports = {report for player in players for report in self.reports_of.get(player, ())}
        due = defaultdict(list)
        for report in sorted({*reports, *assumed.rated_in}):
            event = self.season.events[report]
            if results := {at: result for (key, at), result in assumed.results.items() if key == report}:
                games = enumerate(event.games)
                event = replace(
                    event, games=[game._replace(result=results.get(at, game.result)) for at, game in games]
                )
            due[assumed.rated_in.get(report, self.rated_in[report])].append(event)
        result, first = Recomputed(), self.earlier[self.old.since]
        standings = dict(first) if players is None else {each: first.get(each, UNRATED) for each in players}
        for player in assumed.opening_ratings.keys() & standings.keys():
            standings[player] = self._listed(self.old.since, player, assumed, result)
        result.lists[self.old.since] = standings
        for month in self.months:
            events = due[month] if players is None else [self._games_of(players, each) for each in due[month]]
            standings = self._rate(month, standings, events, assumed, result)
            if players is not None:  # Their opponents have been rated on some of their games only.
                standings = {each: standings[each] for each in players}
            result.lists[month] = standings
        return result

    def _rate(
        self, month: date, before: Standings, events: list[PlayedEvent], assumed: Assumed, result: Recomputed
    ) -> dict[int, Standing]:
        current, previous = dict(before), add_months(month, -1)
        for player in {player for event in events for player in event.players}:
            current[player] = _with_k(player, self._listed(previous, player, assumed, result), assumed)
        events = [
            replace(
                event,
                start_list=self._start_list(event, event.players, assumed, result, previous),
                guests={
                    guest: assumed.start_ratings.get((event.report, guest), rating)
                    for guest, rating in event.guests.items()
                },
            )
            for event in events
        ]
        rules, juniors, resets = self.season.months[month]
        rated = rate_month(rules, month, current, events, lambda _month: {}, juniors, resets)
        result.calculations[month] = rated.calculations
        current |= rated.changed
        if assumed.roundings:
            self._round_otherwise(month, rated, current, assumed.roundings)
        return current

    def _listed(self, month: date, player: int, assumed: Assumed, result: Recomputed) -> Standing:
        """A player's standing on a list: from this computation if it has them, or else as known before."""
        if month > self.old.since:
            return result.lists[month].get(player) or self.result.lists[month].get(player, UNRATED)
        standing = self.earlier[month].get(player, UNRATED)
        if rating := assumed.opening_ratings.get(player):
            return with_rating(self.season, month, player, standing, rating)
        return standing

    def _start_list(
        self,
        event: PlayedEvent,
        players: Iterable[int],
        assumed: Assumed,
        result: Recomputed,
        latest: date | None = None,
    ) -> dict[int, Standing]:
        report, opening, other = event.report, self.season.opening, assumed.start_months
        month = other.get(report) or other.get(EVERYBODY) or self.season.start_months[report]
        in_force = max(opening, min(month, latest or self.old.month))
        standings = {}
        for player in players:
            standing = self._listed(in_force, player, assumed, result)
            if month < opening and event.start_list is not None:
                # With no earlier list of its own, the event takes the opening list, also in the old system.
                own = event.start_list.get(player, UNRATED)
                if own.rating != self.season.lists[opening].get(player, UNRATED).rating:
                    standing = own
            if (report, player) in assumed.start_ratings:
                k = standing.k or self._listed(latest or in_force, player, assumed, result).k
                standing = standing._replace(rating=assumed.start_ratings[report, player], k=k)
            standings[player] = _with_k(player, standing, assumed)
        return standings

    def _round_otherwise(
        self, month: date, rated: MonthResult, standings: dict[int, Standing], roundings: Mapping[int, str]
    ) -> None:
        rulebook, by_player = self.season.months[month].rules.of_list(month), defaultdict(list)
        for calculation in rated.calculations:
            if calculation.rating and calculation.games:
                by_player[calculation.player].append(calculation)
        for player, own in by_player.items():
            way, rating = roundings.get(player) or roundings.get(EVERYBODY), standings[player].rating
            if way and rating and player not in rated.notes:  # A note means that the floor has had its say.
                usual = rulebook.round_change(sum(each.change for each in own))
                standings[player] = standings[player]._replace(
                    rating=rating - usual + ROUNDINGS[way](rulebook, own)
                )

    def _games_in(self, report: int) -> dict[int, list[int]]:
        """Each player's games, by their places in the event."""
        if report not in self._games:
            places = self._games[report] = {}
            for place, game in enumerate(self.season.events[report].games):
                for player in filter(None, (game.white, game.black)):
                    places.setdefault(player, []).append(place)
        return self._games[report]

    def _games_of(self, players: Set[int], event: PlayedEvent) -> PlayedEvent:
        """The event with only these players' games, which is far quicker to rate, and gives them the same."""
        own = self._games_in(event.report)
        present = own.keys() & players
        # A round robin is rated as a whole, and another result may make another winner.
        if (
            event.kind == ROUND_ROBIN
            or event is not self.season.events[event.report]
            or 2 * len(present) > len(own)
        ):
            return event
        games = [event.games[place] for place in sorted({place for each in present for place in own[each]})]
        seated = sorted({each for game in games for each in (game.white, game.black) if each})
        if event.report not in self._winners:
            self._winners[event.report] = frozenset(counting.winners(event))
        return replace(event, games=games, players=seated, winners=self._winners[event.report])


def _with_k(player: int, standing: Standing, assumed: Assumed) -> Standing:
    if standing.k and (k := assumed.k_of.get(player) or assumed.k_for.get(standing.k)):
        return standing._replace(k=k)
    return standing


def with_rating(season: Season, month: date, player: int, standing: Standing, rating: int | None) -> Standing:
    """The standing with another rating, and the K that the rules print beside that."""
    if not rating:
        return UNRATED
    rules, juniors, _resets = season.months[month]
    peak = rating if standing.peak == standing.rating else max(rating, standing.peak or 0)
    games = standing.total_games or sum(entry.games for entry in standing.pool)
    k = rules.of_list(month).k(rating, peak, games, player in juniors)
    return Standing(rating, k, games, peak, standing.last_active, has_adopted=standing.has_adopted)
