"""The games that a player has played, as the released lists know them: by colour and by opponent."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from federation.rulebooks.terms import Line
from players.models import Player
from players.privacy.publication import public_players
from ratings.models import Calculation, Period
from tournaments.models import Report

# Games that were reported only for activity are left out, because the league's last report repeats them.
NOT_PLAYED = {"forfeit", "bye", "no_move", "unfinished", "officer", "activity_only"}


class Played(NamedTuple):
    period: Period
    report: Report
    line: Line


class Score(NamedTuple):
    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def half_points(self) -> int:
        return 2 * self.wins + self.draws

    @property
    def conceded(self) -> int:
        return 2 * self.losses + self.draws


class Opponent(NamedTuple):
    player: Player
    score: Score


def tally(games: Iterable[Played]) -> Score:
    scores = [game.line.score for game in games]
    return Score(scores.count(2), scores.count(1), scores.count(0))


def released_periods() -> list[Period]:
    periods = Period.objects.exclude(edition=None).select_related("rating_list")
    return list(periods.defer("draft"))


def games_of(player: Player, periods: Iterable[Period]) -> list[Played]:
    """The player's games in these periods, the newest event first."""
    by_run = {period.run_id: period for period in periods}
    stored = Calculation.objects.filter(run__in=by_run, player=player).select_related("report")
    return [
        Played(by_run[calculation.run_id], calculation.report, line)
        for calculation in stored.order_by("-report__last_day", "-report")
        if calculation.report
        for line in map(Line._make, json.loads(calculation.lines))
        if line.opponent and line.left_out not in NOT_PLAYED
    ]


def by_colour(games: list[Played]) -> dict[str, Score]:
    """The score with each colour. The keys are "w", "b", and "" for games with no known colour."""
    tallies = {
        colour: tally(game for game in games if game.line.colour == colour) for colour in ("w", "b", "")
    }
    return {colour: each for colour, each in tallies.items() if each.games}


def opponents(games: Iterable[Played]) -> list[Opponent]:
    """The score against each member who may be named, the most frequent opponent first."""
    against = defaultdict(list)
    for game in games:
        against[game.line.opponent].append(game)
    keys = [key for key in against if key]
    met = [Opponent(member, tally(against[member.pk])) for member in public_players().filter(pk__in=keys)]
    return sorted(met, key=lambda each: (-each.score.games, each.player.search_name))
