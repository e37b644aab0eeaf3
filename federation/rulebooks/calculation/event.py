"""One event's calculation: a line for each game of each player."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from federation.rulebooks.base import Rulebook
from federation.rulebooks.calculation import counting, round_robin
from federation.rulebooks.calculation.tables import TABLE_END, expected_score, rating_change
from federation.rulebooks.results import RESULTS
from federation.rulebooks.terms import UNRATED, Calculation, EntryRating, PlayedEvent, Standing
from federation.rulebooks.text import hundredths, signed

# Expected scores, indexed by rating difference. A negative difference indexes from the end.
_EXPECTED = [expected_score(difference) for difference in (*range(TABLE_END + 1), *range(-TABLE_END, 0))]


@dataclass(slots=True)
class Field:
    """An event's players as the calculation sees them."""

    start: dict[int, int] = field(default_factory=dict)  # start ratings, guests' included
    adopting: dict[int, int] = field(default_factory=dict)  # ratings that unrated players adopt in this event
    entering: dict[int, EntryRating] = field(default_factory=dict)  # of those with no current rating
    temporary: dict[int, round_robin.Temporary] = field(default_factory=dict)
    calculations: dict[int, Calculation] = field(default_factory=dict)


def field_of(
    rulebook: Rulebook,
    event: PlayedEvent,
    start_list: Mapping[int, Standing],
    current: Mapping[int, Standing],
) -> Field:
    """The players' start ratings. Only a rulebook that gives entry ratings looks at `current`."""
    listed = {player: start_list.get(player, UNRATED).rating for player in event.players}
    if rulebook.gives_entry_ratings:
        now = {player: current.get(player, UNRATED).rating for player in listed}
        entering = {player: rulebook.entry_rating(event, player) for player in listed if not now[player]}
        start = {player: listed[player] or now[player] or entering[player].rating for player in listed}
        return Field(start, entering=entering)
    for player, rating in event.adoptions.items():
        if player in listed and not listed[player] and not start_list.get(player, UNRATED).has_adopted:
            listed[player] = rating
    listed.update(event.guests)
    return Field({player: rating for player, rating in listed.items() if rating})


def rate_event(
    rulebook: Rulebook,
    event: PlayedEvent,
    start_list: Mapping[int, Standing],
    current: Mapping[int, Standing],
    juniors: frozenset[int],
) -> Field:
    """Calculate one event for each of its players.

    `current` holds the current ratings, and the pools as the month's earlier events left them.
    """
    event_field = field_of(rulebook, event, start_list, current)
    for player in event.players:
        if player not in event.guests and player not in event.bystanders:
            at_start, now = start_list.get(player, UNRATED), current.get(player, UNRATED)
            event_field.calculations[player] = (
                Calculation(player, event.report, at_start.rating, at_start.k, [])
                if at_start.rating and now.rating
                else _start_without_both_ratings(rulebook, event, event_field, player, at_start, now, juniors)
            )

    reasons = counting.reasons_left_out(rulebook, event, event_field.start)
    if round_robin.applies(rulebook, event, event_field.start, reasons):
        reasons = _apply_round_robin_method(rulebook, event, event_field, reasons, current)

    values = event_field.start | {
        player: temporary.rating for player, temporary in event_field.temporary.items()
    }
    _write_lines(rulebook, event, event_field.calculations, reasons, values)
    if rulebook.protects_winners:
        for player in counting.winners(event):
            winner = event_field.calculations.get(player)
            if winner and winner.change < 0:
                winner.notes += (("winner", {"change": hundredths(winner.change)}),)
                winner.change = 0
    return event_field


def _start_without_both_ratings(
    rulebook: Rulebook,
    event: PlayedEvent,
    event_field: Field,
    player: int,
    at_start: Standing,
    now: Standing,
    juniors: frozenset[int],
) -> Calculation:
    """Start the calculation of a player who lacks a start rating or a current rating."""
    if player in event_field.entering:
        if at_start.rating:  # They lost it under earlier rules.
            return Calculation(player, event.report, at_start.rating, at_start.k, [])
        rating = event_field.entering[player].rating
        k = rulebook.k(rating, rating, 0, player in juniors)
        return Calculation(player, event.report, rating, k, [], notes=(("entry_rating", {"rating": rating}),))
    adopted = None if at_start.rating or rulebook.gives_entry_ratings else event_field.start.get(player)
    if adopted and (now.rating or not now.has_adopted):
        if not now.rating:
            event_field.adopting[player] = adopted
        k = rulebook.k(adopted, adopted, 0, player in juniors)
        return Calculation(player, event.report, adopted, k, [], notes=(("adopted", {"rating": adopted}),))
    if now.rating:
        return Calculation(player, event.report, now.rating, now.k, [], notes=(("current_rating", {}),))
    return Calculation(player, event.report, None, None, [])


def _apply_round_robin_method(
    rulebook: Rulebook,
    event: PlayedEvent,
    event_field: Field,
    reasons: list[str],
    current: Mapping[int, Standing],
) -> list[str]:
    if rulebook.drops_scoreless_events:
        scores = counting.half_points([game for game in event.games if game.black is not None])
        struck = {
            player
            for player in event.players
            if player not in event_field.start
            and not scores[player]
            and not (standing := current.get(player, UNRATED)).rating
            and not standing.pool
        }
        reasons = [
            reason or ("struck_out" if game.white in struck or game.black in struck else "")
            for game, reason in zip(event.games, reasons, strict=True)
        ]
    games = [game for game, reason in zip(event.games, reasons, strict=True) if not reason]
    event_field.temporary = round_robin.temporary_ratings(rulebook, games, event_field.start)
    for player, (rating, average, adjusted, offset) in event_field.temporary.items():
        if calculation := event_field.calculations.get(player):
            values = {
                "temporary": rating,
                "average": average,
                "adjusted": adjusted,
                "offset": signed(offset),
            }
            calculation.notes += (("temporary", values),)
    return reasons


def _write_lines(
    rulebook: Rulebook,
    event: PlayedEvent,
    calculations: dict[int, Calculation],
    reasons: list[str],
    values: Mapping[int, int],
) -> None:
    """The inner loop of every release. Each side is written out, since a call or a loop is slower."""
    # The lines of guests, and of a bye's missing opponent, go to a calculation that is thrown away.
    discarded = Calculation(0, event.report, None, None, [])
    seats: dict[int | None, tuple[Calculation, int | None, int | None, int]] = {
        None: (discarded, None, None, 0)
    }
    for player in event.players:
        own = calculations.get(player, discarded)
        seats[player] = own, values.get(player), own.rating, rulebook.difference_limit(event, own.rating or 0)

    for (number, white, black, result, colours_known, _), reason in zip(event.games, reasons, strict=True):
        white_score, black_score, _how = RESULTS[result]
        white_colour, black_colour = ("w", "b") if colours_known and black else ("", "")
        white_own, white_value, white_rating, white_limit = seats[white]
        black_own, black_value, black_rating, black_limit = seats[black]

        expected, left_out = None, reason or ("" if black_value else "unrated_opponent")
        if black_value and not reason:
            white_own.games += 1
            white_own.half_points += white_score
            if white_rating:
                lead = white_rating - black_value
                expected = _EXPECTED[
                    lead if abs(lead) <= white_limit else white_limit if lead > 0 else -white_limit
                ]
                white_own.expected += expected
        white_own.lines.append((number, black, white_colour, white_score, black_value, expected, left_out))

        expected, left_out = None, reason or ("" if white_value else "unrated_opponent")
        if white_value and not reason:
            black_own.games += 1
            black_own.half_points += black_score
            if black_rating:
                lead = black_rating - white_value
                expected = _EXPECTED[
                    lead if abs(lead) <= black_limit else black_limit if lead > 0 else -black_limit
                ]
                black_own.expected += expected
        black_own.lines.append((number, white, black_colour, black_score, white_value, expected, left_out))

    for own in calculations.values():
        if own.k:
            own.change = rating_change(own.k, own.half_points, own.expected)
