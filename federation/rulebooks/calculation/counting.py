"""Which of an event's games count, and who won the event."""

from collections import Counter
from collections.abc import Mapping, Set

from federation.rulebooks.base import Rulebook
from federation.rulebooks.results import FORFEIT, PLAYED, RESULTS
from federation.rulebooks.terms import ACTIVITY, MATCH, ROUND_ROBIN, SWISS, TEAM, WHOLE, Game, PlayedEvent

_REASON_BY_RESULT = {code: "" if result.how == PLAYED else result.how for code, result in RESULTS.items()}


def half_points(games: list[Game]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for game in games:
        result = RESULTS[game.result]
        totals[game.white] += result.white
        if game.black is not None:
            totals[game.black] += result.black
    return totals


def winners(event: PlayedEvent) -> Set[int]:
    """The players with the most points. Byes and forfeits count, and tie-breaks do not."""
    if event.scope != WHOLE or event.kind not in (SWISS, ROUND_ROBIN):
        return frozenset()
    if event.winners is not None or event.elsewhere:
        return event.winners or frozenset()
    totals = half_points(list(event.games))
    most = max(totals.values(), default=0)
    return {player for player, total in totals.items() if total == most}


def team_forfeit_winners(event: PlayedEvent) -> set[int]:
    """The players who won a game by forfeit. S4.4 applies only to the federation's own team events."""
    if event.kind != TEAM or event.elsewhere:
        return set()
    forfeits = [game for game in event.games if RESULTS[game.result].how == FORFEIT]
    return {player for player, total in half_points(forfeits).items() if total}


def reasons_left_out(rulebook: Rulebook, event: PlayedEvent, start: Mapping[int, int]) -> list[str]:
    """For each game, why it counts for neither side, or "" if it counts."""
    reasons = [_REASON_BY_RESULT[game.result] or ("officer" if game.left_out else "") for game in event.games]
    if event.kind == MATCH:
        reasons = [
            reason or other for reason, other in zip(reasons, _reasons_in_match(event, start), strict=True)
        ]
    if leaves_out := rulebook.game_filter(event):
        reasons = [
            reason or leaves_out(start.get(game.white), start.get(game.black or 0))
            for reason, game in zip(reasons, event.games, strict=True)
        ]
    if event.scope == ACTIVITY:
        reasons = [reason or "activity_only" for reason in reasons]
    return reasons


def _reasons_in_match(event: PlayedEvent, start: Mapping[int, int]) -> list[str]:
    if any(player not in start for player in event.players):
        return ["unrated_match"] * len(event.games)
    reasons = [""] * len(event.games)
    totals: Counter[int] = Counter()
    for index in sorted(range(len(event.games)), key=lambda index: event.games[index].round or 0):
        # A match is decided once a player has over half of its points: more half points than rounds.
        if max(totals.values(), default=0) > event.rounds and not event.late_games_count:
            reasons[index] = "match_decided"
        totals += half_points([event.games[index]])
    return reasons
