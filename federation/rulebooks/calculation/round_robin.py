"""Temporary ratings for the unrated players of a complete round robin (S1.10, F8.21-25, F8.58)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from federation.rulebooks.base import Rulebook
from federation.rulebooks.calculation.counting import half_points
from federation.rulebooks.calculation.tables import dp, half_up
from federation.rulebooks.findings import scheduled_cycles
from federation.rulebooks.terms import ROUND_ROBIN, WHOLE, Game, PlayedEvent


class Temporary(NamedTuple):
    rating: int  # T
    average: int  # Ra
    adjusted: int  # Rc
    offset: Fraction


def applies(rulebook: Rulebook, event: PlayedEvent, start: Mapping[int, int], reasons: Sequence[str]) -> bool:
    """The method is for a complete round robin with both rated and unrated players."""
    return (
        rulebook.has_round_robin_method
        and 0 < len(start) < len(event.players)
        and _is_complete(event, reasons)
    )


def _is_complete(event: PlayedEvent, reasons: Sequence[str]) -> bool:
    """Whether a round robin is complete.

    With a forfeit or a missing game it is rated as a Swiss (S1.10, F6.4).
    """
    if event.kind != ROUND_ROBIN or event.scope != WHOLE or event.elsewhere:
        return False
    meetings: Counter[frozenset[int]] = Counter()
    for game, reason in zip(event.games, reasons, strict=True):
        if game.black is not None:  # The bye in an odd field is not a missing game.
            if reason:
                return False
            meetings[frozenset((game.white, game.black))] += 1
    players = len(event.players)
    times = set(meetings.values())
    return (
        len(meetings) == players * (players - 1) // 2
        and len(times) == 1
        and times.pop() >= scheduled_cycles(players, event.rounds)
    )


def temporary_ratings(
    rulebook: Rulebook, games: list[Game], start: Mapping[int, int]
) -> dict[int, Temporary]:
    scores = half_points(games)
    rated = [player for player in scores if player in start]
    if not rated:
        return {}
    opponents = len(scores) - 1
    played = 2 * len(games) // len(scores)
    share = Fraction(opponents, opponents + 1)
    mean_rating = Fraction(sum(start[player] for player in rated), len(rated))
    mean_dp = Fraction(sum(dp(scores[player], played) for player in rated), len(rated))
    average = half_up(mean_rating - mean_dp * share)

    offsets = {
        player: Fraction(20 * (score - played)) if score >= played else dp(score, played) * share
        for player, score in scores.items()
        if player not in start
    }
    values = {player: start[player] for player in rated}
    values |= {player: half_up(average + offset) for player, offset in offsets.items()}

    limit = rulebook.largest_difference
    temporary = {}
    for player, offset in offsets.items():
        own = values[player]
        adjustment = sum(min(max(value, own - limit), own + limit) - value for value in values.values())
        adjusted = half_up(average + Fraction(adjustment, opponents))
        rating = half_up(adjusted + offset)
        if rulebook.raises_to_floor:
            rating = max(rating, rulebook.floor)
        temporary[player] = Temporary(rating, average, adjusted, offset)
    return temporary
