"""A report beside all that its event has reported: is any game there twice, or nowhere?

It does not rely on how `overlap` divided the games, and so catches what that took wrongly.
"""

from collections import Counter, defaultdict
from functools import cached_property

from federation.rulebooks.terms import ACTIVITY, PART, WHOLE
from tournaments import same_games
from tournaments.models import Report
from tournaments.overlap import REPLACEMENTS, SAME_PLAYERS
from tournaments.parts import other_parts
from tournaments.same_games import Compared, Comparer, own_games, pair, paired, side_of
from tournaments.versions import sent_before

ROUND_BEYOND_CHANCE = 3  # games, all with the same players, colours and results


class WholeEvent:
    def __init__(self, report: Report) -> None:
        self.report = report

    @cached_property
    def comparer(self) -> Comparer:
        return Comparer(self.report)

    @cached_property
    def own(self) -> list[Compared]:
        return paired(own_games(self.comparer.games))

    @cached_property
    def parts(self) -> list[list[Compared]]:
        """The games in the newest version of each other part."""
        others = other_parts(self.report, is_sent_again=True).order_by("version") if self.report.part else []
        return [
            paired(self.comparer.games_of(each)) for each in {each.part: each for each in others}.values()
        ]

    @cached_property
    def theirs(self) -> list[Compared]:
        return [game for games in self.parts for game in games]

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
            is_whole = not missing and len(games) >= ROUND_BEYOND_CHANCE
            found |= {new.game.pk: new for old, new in pairs if is_whole or (old.day and old.day == new.day)}
        return list(found.values())

    def with_too_many_games(self) -> list[str]:
        """Whatever the rounds and days say, nobody plays more often than the event has rounds."""
        if self.report.scope != PART or not self.theirs:
            return []
        games = [*self.own, *own_games(self.theirs)]
        # A reserve who plays for two teams in one round counts once.
        seats = {
            (side, game.game.report_id, game.round or -game.game.pk) for game in games for side in game.sides
        }
        counts, here = (
            Counter(side for side, *_where in seats),
            {side for game in self.own for side in game.sides},
        )
        names = {side_of(entry): entry.name for entry in self.comparer.entries}
        return sorted(
            f"{names[side]} ({counts[side]})" for side in here if counts[side] > self.report.event.rounds
        )

    def dropped(self) -> list[Compared]:
        """Games of this report's earlier versions that no part has now."""
        return self._lacking(sent_before(self.report) if self.report.version > 1 else [])

    def left_to_it(self, dropped: list[Compared]) -> list[Compared]:
        """Those of them that another part's file has, and left to this one."""
        left = [game for game in self.theirs if game.game.in_other_part]
        return [old for old, _left in same_games.same_in(*same_games.on_equal_terms(dropped, left))[0]]

    def only_active(self) -> list[Compared]:
        """Games that were reported for activity only, and that the whole event's report lacks (S4.3)."""
        if self.report.scope != WHOLE or self.report.version == 1:
            return []
        return self._lacking(list(self.report.event.reports.approved().filter(scope=ACTIVITY)))

    def _lacking(self, versions: list[Report]) -> list[Compared]:
        found: dict[object, Compared] = {}
        for version in versions:
            had = paired(own_games(self.comparer.games_of(version)))
            same, had, rest = same_games.same_in(*same_games.on_equal_terms(had, self.own))
            had = pair(had, rest, *(REPLACEMENTS if len(same) >= len(had) else SAME_PLAYERS))[1]
            had = pair(*same_games.on_equal_terms(had, own_games(self.theirs)), same_games.exactly)[1]
            found |= {(game.game.round, game.outcome): game for game in had}
        return list(found.values())

    def postponed(self) -> list[Compared]:
        """Of which no part has a result."""
        games = [*paired(self.comparer.games), *self.theirs] if self.report.scope == PART else []
        waiting = {game.pairing: game for game in games if game.is_unfinished}
        return pair(list(waiting.values()), own_games(games), same_games.by_pairing, same_games.by_sides)[1]

    def missing_rounds(self) -> list[int]:
        """Before the last one that any part has."""
        if self.report.scope != PART:
            return []
        to_come = [] if self.report.ends_event else self.postponed()
        rounds = {game.round for game in (*paired(self.comparer.games), *own_games(self.theirs), *to_come)}
        return [] if 0 in rounds else sorted(set(range(1, max(rounds, default=0))) - rounds)

    def rounds_reported(self) -> int | None:
        """In all parts, going by days where there are no rounds. None if that cannot be told."""
        games = [*self.own, *own_games(self.theirs)] if self.report.scope == PART else []
        if not games or not all(game.round or game.day for game in games):
            return None
        return len({(game.round, game.day) for game in games})
