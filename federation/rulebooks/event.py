"""One event's calculation: a line for each game of each player."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from federation.rulebooks import counting, round_robin
from federation.rulebooks.base import Rulebook
from federation.rulebooks.results import RESULTS
from federation.rulebooks.tables import TABLE_END, expected_score
from federation.rulebooks.terms import UNRATED, Calculation, PlayedEvent, RawLine, Standing
from federation.rulebooks.text import hundredths, signed

_EXPECTED = {difference: expected_score(difference) for difference in range(-TABLE_END, TABLE_END + 1)}


@dataclass(slots=True)
class Field:
    """An event's players as the calculation sees them."""

    start: dict[int, int] = field(default_factory=dict)  # start ratings, guests' included
    adopting: dict[int, int] = field(default_factory=dict)  # those whose current rating is an adopted one
    temporary: dict[int, round_robin.Temporary] = field(default_factory=dict)
    calculations: dict[int, Calculation] = field(default_factory=dict)


def start_ratings(event: PlayedEvent, start_list: Mapping[int, Standing]) -> dict[int, int]:
    ratings = {}
    for player in event.players:
        if player in event.guests:
            rating = event.guests[player]
        else:
            standing = start_list.get(player, UNRATED)
            rating = standing.rating or (None if standing.has_adopted else event.adoptions.get(player))
        if rating:
            ratings[player] = rating
    return ratings


def rate_event(
    rulebook: Rulebook,
    event: PlayedEvent,
    start_list: Mapping[int, Standing],
    current: Mapping[int, Standing],
    juniors: frozenset[int],
) -> Field:
    """`current` holds the current ratings, and the pools as the month's earlier events left them."""
    found = Field(start=start_ratings(event, start_list))
    for player in event.players:
        if player not in event.guests and player not in event.bystanders:
            at_start, now = start_list.get(player, UNRATED), current.get(player, UNRATED)
            found.calculations[player] = _open(rulebook, event, found, player, at_start, now, juniors)

    reasons = counting.reasons_left_out(rulebook, event, found.start)
    if (
        rulebook.has_round_robin_method
        and 0 < len(found.start) < len(event.players)
        and round_robin.is_complete(event, reasons)
    ):
        reasons = _round_robin(rulebook, event, found, reasons, current)

    values = found.start | {player: temporary.rating for player, temporary in found.temporary.items()}
    _write_lines(rulebook, event, found.calculations, reasons, values)
    if rulebook.protects_winners:
        for player in counting.winners(event):
            winner = found.calculations.get(player)
            if winner and winner.change < 0:
                winner.notes += (("winner", {"change": hundredths(winner.change)}),)
                winner.change = 0
    return found


def _open(
    rulebook: Rulebook,
    event: PlayedEvent,
    found: Field,
    player: int,
    at_start: Standing,
    now: Standing,
    juniors: frozenset[int],
) -> Calculation:
    """The rating and K that a player's games are rated with."""
    if at_start.rating and now.rating:
        return Calculation(player, event.report, at_start.rating, at_start.k, [])
    adopted = None if at_start.rating else found.start.get(player)
    if adopted and (now.rating or not now.has_adopted):
        if not now.rating:
            found.adopting[player] = adopted
        k = rulebook.k(adopted, adopted, 0, player in juniors)
        return Calculation(player, event.report, adopted, k, [], notes=(("adopted", {"rating": adopted}),))
    if now.rating:
        return Calculation(player, event.report, now.rating, now.k, [], notes=(("current_rating", {}),))
    return Calculation(player, event.report, None, None, [])


def _round_robin(
    rulebook: Rulebook, event: PlayedEvent, found: Field, reasons: list[str], current: Mapping[int, Standing]
) -> list[str]:
    if rulebook.drops_scoreless_events:
        scores = counting.half_points([game for game in event.games if game.black is not None])
        struck = {
            player
            for player in event.players
            if player not in found.start
            and not scores[player]
            and not (standing := current.get(player, UNRATED)).rating
            and not standing.pool
        }
        reasons = [
            reason or ("struck_out" if game.white in struck or game.black in struck else "")
            for game, reason in zip(event.games, reasons, strict=True)
        ]
    games = [game for game, reason in zip(event.games, reasons, strict=True) if not reason]
    found.temporary = round_robin.temporary_ratings(rulebook, games, found.start)
    for player, (rating, average, adjusted, offset) in found.temporary.items():
        if calculation := found.calculations.get(player):
            figures = {
                "temporary": rating,
                "average": average,
                "adjusted": adjusted,
                "offset": signed(offset),
            }
            calculation.notes += (("temporary", figures),)
    return reasons


def _write_lines(
    rulebook: Rulebook,
    event: PlayedEvent,
    calculations: dict[int, Calculation],
    reasons: list[str],
    values: Mapping[int, int],
) -> None:
    sides: dict[int | None, list[tuple[int | None, int | None, str, int, str]]] = {None: []}
    sides.update((player, []) for player in event.players)
    for (number, white, black, result, colours_known, _), reason in zip(event.games, reasons, strict=True):
        white_score, black_score, _how = RESULTS[result]
        colours = "wb" if colours_known and black is not None else ("", "")
        sides[white].append((number, black, colours[0], white_score, reason))
        sides[black].append((number, white, colours[1], black_score, reason))

    for player, calculation in calculations.items():
        rating = calculation.rating
        limit = rulebook.difference_limit(event, rating) if rating else 0
        lines: list[RawLine] = calculation.lines
        games = scored = expected_total = 0
        for number, opponent, colour, score, reason in sides[player]:
            value = values.get(opponent or 0)
            if reason or value is None:
                lines.append((number, opponent, colour, score, value, None, reason or "unrated_opponent"))
                continue
            games += 1
            scored += score
            expected = None
            if rating:
                difference = rating - value
                expected = _EXPECTED[
                    limit if difference > limit else -limit if difference < -limit else difference
                ]
                expected_total += expected
            lines.append((number, opponent, colour, score, value, expected, ""))
        calculation.games, calculation.half_points, calculation.expected = games, scored, expected_total
        if calculation.k:
            calculation.change = calculation.k * (50 * scored - expected_total)
