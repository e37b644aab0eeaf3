"""The games that a player has played, in released lists and in the history: by colour and by opponent."""

import json
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from federation.rulebooks.terms import Line
from players.models import Player
from players.privacy.publication import public_players
from ratings.models import Calculation, Period
from ratings.public.past_games import past_games
from tournaments.models import Report

# Games that were reported only for activity are left out, because the league's last report repeats them.
NOT_PLAYED = {"forfeit", "bye", "no_move", "unfinished", "officer", "activity_only"}


class Played(NamedTuple):
    period: Period | None  # None in the history
    report: Report
    line: Line

    @property
    def rating_list_id(self) -> int:
        return self.period.rating_list_id if self.period else self.report.event.rating_list_id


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
    """The player's games in these periods and in the history, the newest event first."""
    past = [Played(None, game.report, game.line) for game in past_games(player)]
    games = _rated_games(player, periods) + past
    return sorted(games, key=lambda game: (game.report.last_day, game.report.pk), reverse=True)


def _rated_games(player: Player, periods: Iterable[Period]) -> list[Played]:
    by_run = {period.run_id: period for period in periods}
    stored = Calculation.objects.filter(run__in=by_run, player=player).select_related("report")
    return [
        Played(by_run[calculation.run_id], calculation.report, line)
        for calculation in stored
        if calculation.report
        for line in map(Line._make, json.loads(calculation.lines))
        if line.opponent and line.left_out not in NOT_PLAYED
    ]


def past_events(games: Iterable[Played]) -> list[tuple[Report, Score]]:
    """The score in each event of the history. `games` are in the order of `games_of`."""
    past = (game for game in games if not game.period)
    return [(report, tally(own)) for report, own in groupby(past, key=lambda game: game.report)]


def by_colour(games: list[Played]) -> dict[str, Score]:
    """The score with each colour. The keys are "w", "b", and "" for games with no known colour."""
    tallies = {
        colour: tally(game for game in games if game.line.colour == colour) for colour in ("w", "b", "")
    }
    return {colour: each for colour, each in tallies.items() if each.games}


def opponents(games: Iterable[Played]) -> list[Opponent]:
    """The score against each player of the register who may be named, the most frequent opponent first."""
    against = defaultdict(list)
    for game in games:
        against[game.line.opponent].append(game)
    keys = [key for key in against if key]
    met = [Opponent(member, tally(against[member.pk])) for member in public_players().filter(pk__in=keys)]
    return sorted(met, key=lambda each: (-each.score.games, each.player.search_name))
