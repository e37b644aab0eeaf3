"""Compare a report with all that its event has reported, to find duplicated and missing games.

A report of the whole event is checked as if it were the only part. These checks do not rely on how `overlap`
divided the games, so they catch its mistakes.
"""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import combinations

from federation.rulebooks.findings import scheduled_cycles
from federation.rulebooks.terms import ACTIVITY, MATCH, PART, ROUND_ROBIN, SWISS, TEAM, WHOLE
from tournaments.models import Report
from tournaments.reports import same_games
from tournaments.reports.overlap import REPLACEMENTS, SAME_PLAYERS
from tournaments.reports.parts import other_parts
from tournaments.reports.same_games import Compared, Comparer, own_games, pair, side_of, without_byes
from tournaments.reports.versions import sent_before

ROUND_GAMES_BEYOND_CHANCE = 3  # A round of this many games is not repeated exactly by chance.


class WholeEvent:
    def __init__(self, report: Report) -> None:
        self.report = report

    @cached_property
    def comparer(self) -> Comparer:
        return Comparer(self.report)

    @cached_property
    def own(self) -> list[Compared]:
        return without_byes(own_games(self.comparer.games))

    @cached_property
    def parts(self) -> list[list[Compared]]:
        """The games in the newest version of each other part."""
        others = other_parts(self.report, is_sent_again=True).order_by("version") if self.report.part else []
        return [
            without_byes(self.comparer.games_of(each))
            for each in {each.part: each for each in others}.values()
        ]

    @cached_property
    def theirs(self) -> list[Compared]:
        return [game for games in self.parts for game in games]

    def after_the_decision(self) -> list[Compared]:
        """A match's own games that come after another part has helped to decide it."""
        earlier = [game for game in own_games(self.theirs) if game.game.report.part < self.report.part]
        rounds, late = max(self.report.rounds, self.report.event.rounds), []
        totals: Counter[object] = Counter()
        for game in [*earlier, *self.own] if earlier else ():
            if game.game.report_id == self.report.pk and max(totals.values(), default=0) > rounds:
                late.append(game)
            totals.update({each.side: each.half_points for each in game.outcome})
        return late

    def repeated(self) -> list[Compared]:
        """Own games that equal another part's on the same day, or that make up a whole round of it."""
        found: dict[int, Compared] = {}
        rounds = defaultdict(list)
        for part, games in enumerate(self.parts):
            for game in own_games(games):
                rounds[part, game.round or game.day].append(game)
        for games in rounds.values():
            rest = [game for game in self.own if game.game.pk not in found]
            pairs, missing, _rest = pair(games, rest, same_games.by_outcome, allow=same_games.keeps_colours)
            is_whole = not missing and len(games) >= ROUND_GAMES_BEYOND_CHANCE
            found |= {new.game.pk: new for old, new in pairs if is_whole or (old.day and old.day == new.day)}
        return list(found.values())

    @property
    def is_complete(self) -> bool:
        """Whether every player's games are reported, in this or the other parts."""
        return self.report.scope != ACTIVITY and not self.report.event.elsewhere

    @property
    def has_fixtures(self) -> bool:
        """A league knows which matches are missing, so that need not be guessed from the rounds."""
        return self.report.from_cards and self.report.event.league.has_fixtures

    @property
    def rounds(self) -> int:
        return self.report.event.rounds if self.report.part else self.report.rounds

    @cached_property
    def games(self) -> list[Compared]:
        return [*self.own, *own_games(self.theirs)] if self.is_complete else []

    def typed_twice(self) -> list[Compared]:
        """Own games with the players, colours and result of an earlier one, where that is hardly chance."""
        rounds, found = defaultdict(list), []
        for game in self.own if self.report.kind != MATCH else ():
            rounds[game.round or game.day].append(game)
        seen: Counter[object] = Counter()
        for when, games in rounds.items():
            keys = [key for game in games for key in same_games.by_outcome_and_colours(game)]
            is_whole_round = len(games) >= ROUND_GAMES_BEYOND_CHANCE and all(seen[key] for key in keys)
            for place, (game, key) in enumerate(zip(games, keys, strict=True)):
                is_same_row = bool(when) and key in keys[:place]
                if is_same_row or (seen[key] and (is_whole_round or self.report.kind == SWISS)):
                    found.append(game)
            seen.update(keys)
        return found

    def players_with_too_many_games(self) -> list[str]:
        """Whatever the rounds and days say, nobody plays more often than the event has rounds."""
        if self.rounds == 1 and not self.report.part:  # A file that names no rounds is stored with one.
            return []
        # A reserve who plays for two teams in one round counts once.
        seats = {
            (side, game.game.report_id, game.round or -game.game.pk)
            for game in self.games
            for side in game.sides
        }
        counts, here = (
            Counter(side for side, *_where in seats),
            {side for game in self.own for side in game.sides},
        )
        names = {side_of(entry): entry.name for entry in self.comparer.entries}
        return sorted(f"{names[side]} ({counts[side]})" for side in here if counts[side] > self.rounds)

    @cached_property
    def is_crosstable(self) -> bool:
        return any(entry.half_points is not None for entry in self.comparer.entries)

    @cached_property
    def swiss_rounds(self) -> list[tuple[str, set[int]]]:
        """Each name in a Swiss, with the rounds in which that player has a game or a bye."""
        rounds = defaultdict(set)
        names: dict[object, str] = {}
        for game in own_games(self.comparer.games) if self.is_complete and self.report.kind == SWISS else ():
            names |= game.names_by_side
            for side in game.names_by_side:
                rounds[side].add(game.round)
        return [(names[side], played) for side, played in rounds.items()]

    def empty_boards(self) -> list[str]:
        """In a Swiss, two players with neither a game nor a bye in a round suggest a skipped board.

        A crosstable has each game twice, so there a player counts only between their first and last round.
        """
        found = []
        for number in sorted({game.round for game in self.own} - {0}):
            absent = [
                name
                for name, played in self.swiss_rounds
                if number not in played and (not self.is_crosstable or min(played) < number < max(played))
            ]
            found += [f"{name} ({number})" for name in absent if len(absent) > 1]
        return found

    def blank_in_last_round(self) -> list[str]:
        """A crosstable that was saved too early shows the open boards' players as having just withdrawn.

        One such player is no board, and whoever left earlier has withdrawn indeed.
        """
        last = max((game.round for game in self.own), default=0) if self.is_crosstable else 0
        blank = [name for name, played in self.swiss_rounds if max(played) == last - 1]
        return sorted(blank) if len(blank) > 1 else []

    def short_rounds(self) -> list[str]:
        """In a team event, rounds with fewer games than the others may lack a match or a board."""
        if self.report.kind != TEAM or self.has_fixtures or not all(game.round for game in self.games):
            return []
        counts = Counter(game.round for game in (*self.games, *self.postponed()))
        most, own = max(counts.values(), default=0), {game.round for game in self.own}
        return [
            f"{number} ({count}/{most})"
            for number, count in sorted(counts.items())
            if self.games and count < most and (self.report.ends_event or number in own)
        ]

    def rounds_not_handed_in(self) -> list[int]:
        """Rounds in which an announcer of an event elsewhere has no game. A bye counts as no game."""
        announcers = (
            self.report.event.entrants.values_list("player", flat=True) if self.report.event.elsewhere else []
        )
        played = {(side, game.round) for game in self.own for side in game.sides}
        return [
            number
            for number in range(1, self.rounds + 1)
            if any((side, number) not in played for side in announcers)
        ]

    def unmet_pairs(self) -> list[str]:
        """Pairs with too few games, in a round robin's last part. The rulebook checks whole reports."""
        if (self.report.kind, self.report.scope, self.report.ends_event) != (ROUND_ROBIN, PART, True):
            return []
        met = Counter(game.sides for game in self.games)
        names = {side: name for game in self.games for side, name in game.names_by_side.items()}
        cycles = scheduled_cycles(len(names), self.rounds)
        pairs = combinations(sorted(names, key=names.__getitem__), 2)
        return [
            f"{names[one]} – {names[other]}" for one, other in pairs if met[frozenset([one, other])] < cycles
        ]

    def returned_parts(self) -> list[int]:
        returned = self.report.event.reports.filter(state=Report.State.RETURNED, scope=PART)
        unrated = returned.exclude(part__in=self.report.event.reports.published().values("part"))
        parts = unrated.exclude(part=self.report.part).values_list("part", flat=True)
        return sorted(parts) if self.report.scope == PART else []

    def dropped(self) -> list[Compared]:
        """Games of this report's earlier versions that no part has now."""
        return self._lacking(sent_before(self.report) if self.report.version > 1 else [])

    def left_to_this_part(self, dropped: list[Compared]) -> list[Compared]:
        """The dropped games that another part's file also has, but left to this part."""
        left = [game for game in self.theirs if game.game.in_other_part]
        return [old for old, _left in same_games.same_in(*same_games.on_equal_terms(dropped, left)).pairs]

    def reported_only_for_activity(self) -> list[Compared]:
        """Games that were reported for activity only, and that the whole event's report lacks (S4.3)."""
        if self.report.scope != WHOLE or self.report.version == 1:
            return []
        return self._lacking(
            list(self.report.event.reports.approved().filter(scope=ACTIVITY, from_cards=False))
        )

    def _lacking(self, versions: list[Report]) -> list[Compared]:
        found: dict[object, Compared] = {}
        for version in versions:
            had = without_byes(own_games(self.comparer.games_of(version)))
            same, had, rest = same_games.same_in(*same_games.on_equal_terms(had, self.own))
            had = pair(had, rest, *(REPLACEMENTS if len(same) >= len(had) else SAME_PLAYERS)).missing
            had = pair(*same_games.on_equal_terms(had, own_games(self.theirs)), same_games.exactly).missing
            found |= {(game.game.round, game.outcome): game for game in had}
        return list(found.values())

    def postponed(self) -> list[Compared]:
        """Unfinished games for which no part has a result."""
        games = [*without_byes(self.comparer.games), *self.theirs] if self.report.scope == PART else []
        waiting = {game.pairing: game for game in games if game.is_unfinished}
        return pair(
            list(waiting.values()), own_games(games), same_games.by_pairing, same_games.by_sides
        ).missing

    def missing_rounds(self) -> list[int]:
        """Rounds without a game, before the last round that any part has."""
        if not self.is_complete or self.has_fixtures:
            return []
        to_come = [] if self.report.ends_event else self.postponed()
        rounds = {
            game.round for game in (*without_byes(self.comparer.games), *own_games(self.theirs), *to_come)
        }
        return [] if 0 in rounds else sorted(set(range(1, max(rounds, default=0))) - rounds)

    def _is_decided(self) -> bool:
        half_points: Counter[object] = Counter()
        for side, score, _how in (each for game in self.games for each in game.outcome):
            half_points[side] += score
        return max(half_points.values()) > self.rounds

    def rounds_reported(self) -> int | None:
        """The number of rounds in all parts or, if games have no rounds, the most games of any player.

        None where the count does not apply.
        """
        if not self.games or self.has_fixtures or (self.report.kind == MATCH and self._is_decided()):
            return None
        if all(game.round for game in self.games):
            return len({(game.game.report_id, game.round) for game in self.games})
        if self.report.kind == ROUND_ROBIN:  # It is checked pair by pair.
            return None
        return max(Counter(side for game in self.games for side in game.sides).values())
