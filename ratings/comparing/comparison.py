"""The whole comparison. Its result holds keys and figures, and no name."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from federation.rulebooks.calculation.month import Standings
from ratings.comparing.agreement import Difference, OldList, Share, complete, first_differences, share_of
from ratings.comparing.causes import FOUND, Cause, Evidence, Kind
from ratings.comparing.season import Season
from ratings.comparing.tracing import Root, Traced, trace


class Differing(NamedTuple):
    first: Difference
    reports: list[int]  # that they played in since they were last compared
    through: int | None  # the opponent from whom they have inherited the difference


@dataclass
class Group:
    cause: Cause
    evidence: Evidence
    players: list[Differing]

    @property
    def explained(self) -> int:
        return len(self.evidence.players | {each.first.player for each in self.players})


@dataclass
class Comparison:
    shares: list[Share]
    groups: list[Group] = field(default_factory=list)  # the one that explains most comes first

    @property
    def compared(self) -> int:
        return sum(share.compared for share in self.shares)

    @property
    def agreeing(self) -> int:
        return sum(share.agreeing for share in self.shares)

    @property
    def differing(self) -> list[Differing]:
        return [each for group in self.groups for each in group.players]


def compare(
    old_lists: list[OldList],
    lists: dict[date, Standings],
    read_season: Callable[[dict[date, Standings]], Season],
) -> Comparison:
    """The events are read only if something differs."""
    complete(old_lists, lists)
    comparison = Comparison([share_of(old, lists[old.month]) for old in old_lists])
    if first := first_differences(old_lists, lists):
        season = read_season(lists)
        comparison.groups = _groups(season, old_lists, first, trace(season, old_lists))
    return comparison


def _groups(
    season: Season, old_lists: list[OldList], first: Mapping[int | str, Difference], traced: Traced
) -> list[Group]:
    played = defaultdict(list)
    for report, event in season.events.items():
        for player in first.keys() & event.players:
            played[player].append(report)
    # A cause is worth naming even if all its players differed before, unless a figure or two is all it has.
    differing: dict[Cause, list[Differing]] = {
        cause: [] for cause, evidence in traced.evidence.items() if cause.report and evidence.exact > 2
    }
    for player, difference in first.items():
        root = Root(Cause(Kind.UNKNOWN_ID)) if isinstance(player, str) else traced.roots[player]
        compared = (old.month for old in old_lists if player in old.figures and old.month < difference.month)
        since = max(compared, default=season.opening)
        reports = [
            report
            for report in played[player]
            for months in [(season.rated_in[report], traced.rated_in[report])]
            if any(month and since < month <= difference.month for month in months)
        ]
        differing.setdefault(root.cause, []).append(Differing(difference, reports, root.through))
    groups = []
    for cause, players in differing.items():
        players.sort(key=lambda each: (each.through is not None, each.first.month))
        evidence = traced.evidence[cause]
        if cause.kind == Kind.EVENT and cause.report:
            cause = replace(cause, office=season.rated_in[cause.report], old=traced.rated_in[cause.report])
        groups.append(Group(cause, evidence, players))
    return sorted(
        groups, key=lambda each: (each.cause.kind not in FOUND, -each.explained, -each.evidence.points)
    )
