"""A division's table."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from federation.rulebooks.results import RESULTS
from tournaments.leagues.matches import Match
from tournaments.models import Division, League, Penalty, Team, TieBreak

Scoring = League.Scoring


class Meeting(NamedTuple):
    """A match from one team's side. Scores are in half points."""

    match: Match
    opponent: int
    own: int
    other: int
    by_board: Sequence[int]

    @property
    def is_draw(self) -> bool:
        return self.own == self.other > 0  # If neither team came, both have lost.


@dataclass
class Row:
    team: Team
    for_a_win: int
    meetings: list[Meeting] = field(default_factory=list)
    penalties: list[Penalty] = field(default_factory=list)
    rank: int | None = None  # None for a team whose results were taken out

    @property
    def won(self) -> int:
        return sum(each.own > each.other for each in self.meetings)

    @property
    def drawn(self) -> int:
        return sum(each.is_draw for each in self.meetings)

    @property
    def lost(self) -> int:
        return len(self.meetings) - self.won - self.drawn

    @property
    def match_points(self) -> int:
        return self.earned(self.meetings)[0] - sum(each.match_points for each in self.penalties)

    @property
    def half_points(self) -> int:
        return self.earned(self.meetings)[1] - sum(each.half_points for each in self.penalties)

    @property
    def is_unconfirmed(self) -> bool:
        return any(each.match.is_unconfirmed for each in self.meetings)

    def earned(self, meetings: Collection[Meeting]) -> tuple[int, int]:
        """Match points and half board points, before penalties."""
        points = sum(self.for_a_win * (each.own > each.other) + each.is_draw for each in meetings)
        return points, sum(each.own for each in meetings)


class Table(NamedTuple):
    division: Division
    rows: list[Row]
    matches: list[Match]

    @property
    def has_results(self) -> bool:
        return any(each.cards or each.is_ruled for each in self.matches)

    @property
    def crossed(self) -> list[tuple[Row, list[list[Meeting] | None]]]:
        """Each team's meetings with every other, in the table's order."""
        ranked = [row for row in self.rows if row.rank]

        def cell(row: Row, other: Row) -> list[Meeting] | None:
            return None if row is other else [each for each in row.meetings if each.opponent == other.team.pk]

        return [(row, [cell(row, other) for other in ranked]) for row in ranked]


def tables_of(league: League, matches: list[Match]) -> list[Table]:
    for_a_win = 3 if league.scoring == Scoring.THREE else 2
    teams = Team.objects.filter(division__league=league).select_related("captain")
    rows = {team.pk: Row(team, for_a_win) for team in teams}
    for penalty in Penalty.objects.filter(team__division__league=league, lifted_on=None):
        rows[penalty.team_id].penalties.append(penalty)
    for match in matches:
        if match.is_in_table and (score := match.score):
            boards = (
                [RESULTS[each] for each in match.card.results] if match.card and not match.is_ruled else []
            )
            home, away = match.fixture.home_id, match.fixture.away_id
            rows[home].meetings.append(Meeting(match, away, *score, [each.white for each in boards]))
            rows[away].meetings.append(
                Meeting(match, home, score[1], score[0], [each.black for each in boards])
            )
    return [
        Table(
            division,
            _ranked(league, [row for row in rows.values() if row.team.division_id == division.pk]),
            [match for match in matches if match.fixture.home.division_id == division.pk],
        )
        for division in league.divisions.all()
    ]


def _ranked(league: League, rows: list[Row]) -> list[Row]:
    """Teams that no tie-break parts share a rank."""
    first = int(league.scoring == Scoring.BOARDS)  # the place of the deciding figure in `Row.earned`
    totals = {row.team.pk: row.earned(row.meetings)[first] for row in rows}

    def among(row: Row, tied: list[Row]) -> int:
        """It decides only once all the tied teams have met equally often."""
        teams = {each.team.pk for each in tied}
        times = {
            sum(each.opponent == other for each in one.meetings)
            for one in tied
            for other in teams - {one.team.pk}
        }
        own = [each for each in row.meetings if each.opponent in teams]
        return row.earned(own)[first] if len(times) == 1 else 0

    figures: dict[str, Callable[[Row, list[Row]], int]] = {
        "": lambda row, _tied: (row.match_points, row.half_points)[first],
        TieBreak.POINTS: lambda row, _tied: (row.match_points, row.half_points)[1 - first],
        TieBreak.DIRECT: among,
        TieBreak.SONNEBORN: lambda row, _tied: sum(each.own * totals[each.opponent] for each in row.meetings),
        TieBreak.WINS: lambda row, _tied: row.won,
        TieBreak.TOP_BOARDS: lambda row, _tied: sum(
            (league.boards - index) * score
            for each in row.meetings
            for index, score in enumerate(each.by_board)
        ),
    }
    groups = [[row for row in rows if row.team.results_stay]]
    for name in ["", *league.tie_breaks]:
        groups = [part for tied in groups for part in _parted(tied, figures[name])]
    ranked: list[Row] = []
    for tied in groups:
        for row in tied:
            row.rank = len(ranked) + 1
        ranked += tied
    return ranked + [row for row in rows if not row.team.results_stay]


def _parted(tied: list[Row], figure: Callable[[Row, list[Row]], int]) -> Iterable[list[Row]]:
    parts = defaultdict(list)
    for row in tied:
        parts[figure(row, tied)].append(row)
    return (parts[value] for value in sorted(parts, reverse=True))
