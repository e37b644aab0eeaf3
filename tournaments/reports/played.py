"""Stored reports as the plain events that the rulebooks rate."""

from collections import defaultdict
from collections.abc import Iterable

from federation.database.bulk import among, plain_rows
from federation.rulebooks import terms
from federation.rulebooks.rules import Rules
from tournaments.models import Game, Participant, Report, rated_as
from tournaments.reports.entry_ratings import with_entry_ratings

Seat = tuple[int, int | None, bool, int | None, bool, bool]
_SEAT_FIELDS = ("number", "player", "is_guest", "guest_rating", "is_bystander", "is_winner")


def played_events(reports: Iterable[Report], rules: Rules | None = None) -> list[terms.PlayedEvent]:
    """`rules` are those that will rate them. Without them the events serve only to compare games."""
    reports = list(reports)
    theirs = among("report", [report.pk for report in reports])
    seats: dict[int, list[Seat]] = defaultdict(list)
    for report, number, player, is_guest, rating, is_bystander, is_winner in plain_rows(
        Participant.objects.filter(theirs).order_by("report", "number").values_list("report", *_SEAT_FIELDS)
    ):
        seats[report].append((number, player, is_guest, rating, is_bystander, is_winner))
    keys = {
        report: {number: rated_as(number, player, is_guest) for number, player, is_guest, _, _, _ in seated}
        for report, seated in seats.items()
    }
    games, make = defaultdict(list), terms.game_from
    stored = Game.objects.filter(theirs, in_other_part=False).order_by("report", "round", "pk")
    for report, number, white, black, result, colours_known, left_out in plain_rows(
        stored.values_list("report", *terms.Game._fields)
    ):
        key = keys[report]
        games[report].append(
            make((number, key[white], black and key[black], result, colours_known, left_out))
        )
    events = [_event(each, seats[each.pk], keys.get(each.pk, {}), games[each.pk]) for each in reports]
    return with_entry_ratings(rules, events) if rules else events


def _event(
    report: Report, seats: list[Seat], keys: dict[int, int], games: list[terms.Game]
) -> terms.PlayedEvent:
    clock = report.parsed_clock
    winners = frozenset(keys[number] for number, _, _, _, _, is_winner in seats if is_winner)
    return terms.PlayedEvent(
        report=report.pk,
        event=report.event_id,
        name=report.name,
        place=report.place,
        first_day=report.first_day,
        last_day=report.last_day,
        kind=report.kind,
        rounds=report.rounds,
        minutes=clock.minutes if clock else None,
        equal_clocks=clock.is_equal if clock else True,
        players=list(dict.fromkeys(keys.values())),  # Someone who appears for two teams is rated once.
        games=games,
        scope=report.scope,
        elsewhere=report.event.elsewhere,
        late_games_count=report.late_games_count,
        bystanders=frozenset(keys[number] for number, _, _, _, is_bystander, _ in seats if is_bystander),
        winners=winners if report.winners_named else None,
        guests={-number: rating for number, _, is_guest, rating, _, _ in seats if is_guest},
    )
