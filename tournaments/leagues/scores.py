"""A team's players, with their scores by board."""

from collections import Counter
from dataclasses import dataclass, field

from federation.acts import VISITOR
from federation.rulebooks.results import RESULTS
from players.privacy.publication import as_seen
from tournaments.leagues.matches import Match
from tournaments.leagues.names import Sitter, boards_of
from tournaments.models import Team


@dataclass
class Score:
    sitter: Sitter
    position: int | None = None  # on the roster
    games: Counter[int] = field(default_factory=Counter)  # by board, forfeits included
    half_points: Counter[int] = field(default_factory=Counter)


def scores_of(team: Team, matches: list[Match]) -> list[Score]:
    """The roster, then whoever else has played. As visitors see them."""
    scores: dict[object, Score] = {}
    for line in team.roster.select_related("player__merged_into"):
        seen = as_seen(VISITOR, line.player.merged_into or line.player)
        scores.setdefault(seen.pk, Score(Sitter(seen.pk, seen, seen.name), line.position))
    cards = [each.card for each in matches if each.card]
    boards = boards_of(cards)
    for card in cards:
        is_home = card.fixture.home_id == team.pk
        for board in boards[card.pk]:
            if sitter := board.home if is_home else board.away:
                score, result = scores.setdefault(sitter.key, Score(sitter)), RESULTS[board.result]
                score.games[board.number] += 1
                score.half_points[board.number] += result.white if is_home else result.black
    return list(scores.values())
