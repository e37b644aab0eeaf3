"""Following the old lists in order, and tracing each player's first difference to its cause.

A copy of the season is recomputed with every cause that was found. After each old list the copy takes that
list's figures, explained or not. So a later difference that the copy gives by itself is inherited.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext_noop

from federation.background.progress import progress
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.months import add_months
from federation.rulebooks.terms import UNRATED, Calculation, Line
from ratings.comparing.agreement import OldList, differences_in
from ratings.comparing.causes import Cause, Evidence, Kind
from ratings.comparing.recomputing import Stretch, with_rating
from ratings.comparing.searching import ONE_SIDE, Search
from ratings.comparing.season import Season


class Root(NamedTuple):
    cause: Cause
    through: int | None = None  # the opponent from whom the player has inherited it


@dataclass
class Traced:
    roots: dict[int, Root] = field(default_factory=dict)  # of each player's first difference
    evidence: dict[Cause, Evidence] = field(default_factory=lambda: defaultdict(Evidence))
    rated_in: dict[int, date | None] = field(default_factory=dict)  # by report, in the old system


@collector_paused()
def trace(season: Season, old_lists: list[OldList]) -> Traced:
    first = _Tracer(season, {}).follow(old_lists)
    # One month cannot tell an unusual K from chance, or a small one from rounding. Several months can.
    ks = first.repeated_ks()
    roots = first.traced.roots
    if any(player in roots and roots[player].cause.kind != Kind.K for player in ks):
        return _Tracer(season, ks).follow(old_lists).traced
    return first.traced


class _Tracer:
    def __init__(self, season: Season, ks: Mapping[int, int]) -> None:
        self.season, self.ks = season, ks
        self.traced = Traced(rated_in=dict(season.rated_in))
        self.lists = {season.opening: dict(season.lists[season.opening])}
        self.roots: dict[int, Root] = {}  # of the larger part of each player's present difference
        self.gaps: dict[int, int] = {}  # each player's last old figure, less the office's
        self.printed_ks: dict[int, int] = {}
        self.fitting_ks: dict[int, list[set[int]]] = defaultdict(list)

    def follow(self, old_lists: list[OldList]) -> "_Tracer":
        for count, old in enumerate(old_lists):
            progress(gettext_noop("Looking for the causes"), 60 + 39 * count // len(old_lists))
            office = self.season.lists[old.month]
            gaps = dict.fromkeys(old.figures, 0)
            for player, _month, own, rating in differences_in(old, office):
                if isinstance(player, int):
                    gaps[player] = _gap(own, rating)
            if old.month == self.season.opening:
                self._compare_opening(old, gaps)
            else:
                self._search(old, gaps, old_lists[count + 1 :])
            for player, gap in gaps.items():
                if gap and player not in self.traced.roots:
                    self.traced.roots[player] = self.roots.get(player, Root(Cause(Kind.UNEXPLAINED)))
            self.gaps |= gaps
            self.printed_ks |= {player: figure.k for player, figure in old.figures.items() if figure.k}
            self._take_figures(old)
        return self

    def repeated_ks(self) -> dict[int, int]:
        """The players for whom one K fits in several months, and in most of those in which they differ."""
        found = {}
        for player, months in self.fitting_ks.items():
            counts = Counter(k for fitting in months for k in sorted(fitting))
            for k, count in counts.most_common(1):
                if count >= 2 and 3 * count > 2 * len(months):
                    found[player] = k
        return found

    def _compare_opening(self, old: OldList, gaps: Mapping[int, int]) -> None:
        for player, gap in gaps.items():
            if gap:
                self.roots[player] = Root(Cause(Kind.OPENING))
                self._count(Cause(Kind.OPENING), player, gap, is_exact=True)

    def _search(self, old: OldList, gaps: Mapping[int, int], later: list[OldList]) -> None:
        stretch = Stretch(self.season, old, self.lists, self.traced.rated_in)
        # An old figure that has moved just as the office's has holds nothing new, whatever the copy says.
        suspects = {player for player, gap in gaps.items() if gap != self.gaps.get(player, 0)}
        stated = {
            player: set(
                filter(None, [self.ks.get(player), self.printed_ks.get(player), old.figures[player].k])
            )
            for player in suspects
        }
        opening, before = self.season.lists[self.season.opening], self.lists[old.since]
        unseen = {
            player
            for player in suspects - self.gaps.keys()
            if before.get(player, UNRATED).total_games == opening.get(player, UNRATED).total_games
            and opening.get(player, UNRATED).rating
            and (player in stretch.reports_of or not old.figures[player].games)
            and not self._agrees_again(player, later)
        }
        search = Search(stretch, suspects, stated, unseen)
        search.run()
        for player, fitting in search.fitting_ks.items():
            if fitting or abs(search.misses.get(player, 0)) > 1:
                self.fitting_ks[player].append(fitting)
        direct = self._note_causes(search)
        self.traced.rated_in = self.traced.rated_in | stretch.assumed.rated_in
        for player, rating in stretch.assumed.opening_ratings.items():
            for month, standings in self.lists.items():
                standings[player] = with_rating(self.season, month, player, standings[player], rating)
        for month in stretch.months:
            self.lists[month] = dict(stretch.result.lists[month])
            self._inherit(month, stretch.result.calculations[month], direct)
        for player, miss in search.misses.items():
            # A miss that is small beside what a cause has explained leaves that cause in place.
            if gaps[player] and (player not in self.roots or 4 * abs(miss) > abs(gaps[player])):
                self._note_miss(search, player, miss, is_direct=player in direct)

    def _agrees_again(self, player: int, later: list[OldList]) -> bool:
        """On the next list that has them. Another opening rating would not be gone so soon."""
        old = next((each for each in later if player in each.figures), None)
        return bool(old and old.agrees(player, self.season.lists[old.month].get(player, UNRATED)))

    def _note_causes(self, search: Search) -> set[int]:
        """Return the players on whom a cause bears directly."""
        largest: dict[int, int] = {}
        for hypothesis, _gain, moves, _touched, _is_lone in search.kept:
            cause = hypothesis.cause
            self.traced.evidence[cause].roundings.update(hypothesis.assumed.roundings.values())
            for player, move in moves.items():
                self._count(cause, player, move, is_exact=not search.miss(player, search.stretch.standings))
                if abs(move) >= largest.get(player, abs(self.gaps.get(player, 0))):
                    self.roots[player], largest[player] = Root(cause), abs(move)
            for player, k in hypothesis.assumed.k_of.items():
                printed = {self.printed_ks.get(player), search.stretch.old.figures[player].k} - {None}
                self.traced.evidence[cause].is_contradicted |= bool(printed) and k not in printed
            if cause.report:
                # Those whom it does not move now may differ later, by their pool or their count of games.
                for player in hypothesis.players:
                    self.roots.setdefault(player, Root(cause))
        return set(largest)

    def _count(self, cause: Cause, player: int, move: int, *, is_exact: bool) -> None:
        evidence = self.traced.evidence[cause]
        evidence.tested += 1
        evidence.exact += is_exact
        evidence.points += abs(move)
        evidence.players.add(player)

    def _inherit(self, month: date, calculations: list[Calculation], direct: set[int]) -> None:
        """Whoever has newly moved away from the office takes the root of the opponent who differs most."""
        previous, inherited = add_months(month, -1), dict[int, tuple[int, int]]()
        for calculation in calculations:
            player = calculation.player
            before, now = self._gap(previous, player), self._gap(month, player)
            has_moved = abs(now) > 2 * abs(before) or self._pools_part(previous, month, player)
            if player in direct or not has_moved:
                continue
            start = min(previous, max(self.season.opening, self.season.start_months[calculation.report]))
            met = [line.opponent for line in map(Line._make, calculation.lines) if line.opponent]
            # In a round robin a difference also reaches a player through an unrated opponent.
            for others in (met, self.season.events[calculation.report].players):
                gaps = [(abs(self._gap(start, each)), each) for each in others if each in self.roots]
                gap, opponent = max((each for each in gaps if each[1] != player), default=(0, 0))
                if gap:
                    if gap > inherited.get(player, (0, 0))[0]:
                        inherited[player] = gap, opponent
                    break
        self.roots |= {
            player: Root(self.roots[opponent].cause, opponent)
            for player, (_size, opponent) in inherited.items()
        }

    def _gap(self, month: date, player: int) -> int:
        return _gap(*(each[month].get(player, UNRATED).rating for each in (self.season.lists, self.lists)))

    def _pools_part(self, previous: date, month: date, player: int) -> bool:
        def differ(when: date) -> bool:
            return (
                self.season.lists[when].get(player, UNRATED).pool
                != self.lists[when].get(player, UNRATED).pool
            )

        return differ(month) and not differ(previous)

    def _note_miss(self, search: Search, player: int, miss: int, *, is_direct: bool) -> None:
        stretch, figure = search.stretch, search.stretch.old.figures[player]
        before, standing = (
            self.lists[month].get(player, UNRATED) for month in (stretch.old.since, stretch.old.month)
        )
        games = standing.total_games - before.total_games
        if not figure.is_listed:
            kind = Kind.NOT_LISTED
        elif not (figure.rating and standing.rating):
            kind = Kind.ONE_SIDE
        elif not games:
            kind = Kind.NO_GAMES
        elif abs(miss) == 1 and (is_direct or self.gaps.get(player)):
            return
        elif figure.games is not None and figure.games != games:
            kind = Kind.OTHER_GAMES
        elif abs(miss) == 1 and all(
            abs(search.misses.get(each, 0)) < 2 for each in stretch.with_opponents([player])
        ):
            kind, way = Kind.ROUNDING, search.rounding_of(player)
            self._count(Cause(kind), player, miss, is_exact=bool(way))
        else:
            kind = Kind.UNEXPLAINED
        self.roots[player] = Root(Cause(kind))

    def _take_figures(self, old: OldList) -> None:
        standings = self.lists[old.month]
        for player, figure in old.figures.items():
            standing = standings.get(player, UNRATED)
            if figure.is_listed and figure.rating != standing.rating:
                standings[player] = with_rating(self.season, old.month, player, standing, figure.rating)


def _gap(office: int | None, old: int | None) -> int:
    return old - office if office and old else ONE_SIDE * (office != old)
