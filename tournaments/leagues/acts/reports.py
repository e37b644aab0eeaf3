"""Making the event's report from its cards. From then on it goes the way of any other."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import VISITOR, ActError, Actor, audit
from federation.office.current import today
from federation.rulebooks.terms import PART, TEAM
from federation.web.shown import Seen
from players.privacy.publication import as_seen
from tournaments import readers
from tournaments.by_hand.typed import from_other_side
from tournaments.history.past import is_left_to_history
from tournaments.leagues import coverage, duties
from tournaments.leagues.matches import last_day_of, matches_of
from tournaments.leagues.names import seats_of
from tournaments.leagues.rights import lock_as_organiser
from tournaments.matching.matcher import Identification, match_players
from tournaments.models import Card, Event, Game, League, Participant, Report, Seat
from tournaments.readers.limits import MAX_PLAYERS
from tournaments.reports import parts
from tournaments.reports.acts import store_draft
from tournaments.reports.drafts import refresh

Places = dict[tuple[int, int, bool], int]  # the start number, by card, board and whether at home


@transaction.atomic
def make_report(by: Actor, league: League, covers: str, seen: Seen = None) -> Report:
    """`covers` is a key of `duties.choices`. `seen` is the draft that the user agreed to discard."""
    league = lock_as_organiser(by, league)
    event = league.event
    if covers not in duties.choices(event):
        raise ActError(_("Choose what this report covers."))
    fields = parts.scope_fields(event, covers)
    scope, part = fields.get("scope", Report.Scope.WHOLE), fields.get("part", 0)
    cards = coverage.cards_for(event, scope, part)
    before = event.reports.filter(part=part, state__in=coverage.LIVE).order_by("version").last()
    if not cards and not before:
        raise ActError(_("No confirmed card is left to report."))
    seats = seats_of(cards)
    read, matches, places = _participants(event, cards, seats)
    read.round_days = {card.fixture.round: card.day for card in sorted(cards, key=lambda card: card.day)}
    days = [card.day for card in cards] or ([before.last_day] if before else [])
    first_day = event.first_day if part and not event.rulebook.parts_start_afresh else min(days)
    matches_now = matches_of(league)
    last_day = max(days) if part else last_day_of(matches_now, today()) or max(days)
    read.first_day, read.last_day = (min(first_day, *days),), (max(last_day, *days),)
    report = store_draft(event, read, None, covers, seen, matches, from_cards=True)
    if scope == PART and league.has_fixtures and not any(each.is_open for each in matches_now):
        is_last = not event.reports.filter(part__gt=part, state__in=coverage.LIVE).exists()
        report.ends_event |= is_last and set(coverage.unreported(event, scope)) <= set(cards)
    report.save()
    for seat in seats:
        if seat.player and seat.player.merged_into_id:
            number = places[seat.card_id, seat.board, seat.is_home]
            report.participants.filter(number=number).update(merged_from=seat.player)
    Game.objects.bulk_create(game for card in cards for game in _games(report, card, places))
    refresh(report)
    audit(by, gettext_noop("Report made from the cards"), report, event=event.pk, version=report.version)
    return report


def _participants(
    event: Event, cards: Sequence[Card], seats: Sequence[Seat]
) -> tuple[readers.Report, list[Identification], Places]:
    """A line for each person in each team, as a file has it."""
    fixtures = {card.pk: card.fixture for card in cards}
    lines: dict[object, tuple[readers.Player, Seat]] = {}
    places = {}

    def in_order(seat: Seat) -> tuple[int, int]:
        fixture = fixtures[seat.card_id]
        return fixture.home_id if seat.is_home else fixture.away_id, seat.board

    for seat in sorted(seats, key=in_order):
        team = fixtures[seat.card_id].home if seat.is_home else fixtures[seat.card_id].away
        # All the event's organisers see the draft, so it gets only the names that a visitor may see.
        name = as_seen(VISITOR, seat.person).name[:120] if seat.person else seat.name
        new = readers.Player(
            len(lines) + 1, name, seat.rating, national_id=seat.national_id, teams=[team.name]
        )
        line, _seat = lines.setdefault((team.pk, seat.as_entered), (new, seat))
        places[seat.card_id, seat.board, seat.is_home] = line.number
    if len(lines) > MAX_PLAYERS:
        raise ActError(_("A report can have at most %(most)s players.") % {"most": MAX_PLAYERS})
    typed = [line for line, seat in lines.values() if not seat.player]
    found = iter(match_players(typed, is_past=is_left_to_history(event)) if typed else ())
    matches = [
        Identification(Participant.Identity.ID, seat.person) if seat.player else next(found)
        for _line, seat in lines.values()
    ]
    rounds = max([event.rounds, *(card.fixture.round for card in cards)])
    read = readers.Report([line for line, _seat in lines.values()], [], kind=TEAM, rounds=rounds)
    return read, matches, places


def _games(report: Report, card: Card, places: Places) -> list[Game]:
    games = []
    for board, result in enumerate(card.results, 1):
        home, away = (places.get((card.pk, board, is_home)) for is_home in (True, False))
        game = Game(report=report, card=card, board=board, round=card.fixture.round, day=card.day)
        game.second_named_white = not home or (bool(away) and card.home_colour(board) == "b")
        white, game.black = (away, home) if game.second_named_white else (home, away)
        if white is None:
            continue
        game.white, game.result = white, from_other_side(result) if game.second_named_white else result
        game.colours_known = bool(game.black) and card.home_colour(board) != "?"
        if not game.black:  # against an empty board
            game.result = game.result[0]
        games.append(game)
    return games
