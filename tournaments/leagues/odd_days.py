"""Cards whose day may be mistyped. The day decides which list rates the games."""

from collections import Counter
from datetime import timedelta

from tournaments.leagues.matches import Match
from tournaments.models import Card, League

LARGE_MOVE = timedelta(days=21)


def cards_on_odd_days(league: League, matches: list[Match]) -> list[Card]:
    """Those far from their fixture's day, or moved to a day on which one of the teams has another match."""
    if not league.has_fixtures:
        return []
    busy = Counter((team, each.day) for each in matches for team in _teams(each))
    return [
        card
        for each in matches
        for card in dict.fromkeys((each.counting, each.newest))
        if card and card.day != each.fixture.day
        if abs(card.day - each.fixture.day) >= LARGE_MOVE
        or any(busy[team, card.day] > (card.day == each.day) for team in _teams(each))
    ]


def _teams(match: Match) -> tuple[int, int]:
    return match.fixture.home_id, match.fixture.away_id
