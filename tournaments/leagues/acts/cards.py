"""Entering a match's card, and answering it."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import SYSTEM, ActError, Actor, account_of, audit, require
from federation.office.current import today
from federation.rulebooks.results import PAIRED_RESULTS, UNFINISHED
from federation.web.shown import Changed
from tournaments.leagues import letters
from tournaments.leagues.acts.fixtures import check_days
from tournaments.leagues.matches import Match, match_of
from tournaments.leagues.rights import is_organiser, lock_league, may_rule_on, reloaded, sides_of
from tournaments.models import Card, Event, Fixture, Seat, Team

State = Card.State


class Entered(NamedTuple):
    """One board. The seats are not saved yet, and None is an empty chair."""

    home: Seat | None
    away: Seat | None
    result: str  # from the home team's side


def _lock(by: Actor, fixture: Fixture, version: int | None) -> tuple[Match, list[Team]]:
    """`version` is the newest that the page knew, or 0 for none."""
    fixture = reloaded(lock_league(fixture.league), fixture)
    sides, match = sides_of(by, fixture), match_of(fixture)
    require(bool(sides) or is_organiser(by, fixture.league))
    if version not in (None, len(match.cards)):
        raise Changed([_("There is a newer version of this card.")])
    return match, sides


def answering_side(by: Actor, card: Card, sides: Sequence[Team]) -> Team | None:
    """Nobody answers their own card, even if both teams are theirs."""
    is_own = card.entered_by is not None and card.entered_by == account_of(by)
    return None if is_own else next((team for team in sides if team.pk != card.entered_for_id), None)


def result_of_empty_board(home: Seat | None, away: Seat | None) -> str:
    return f"{'+' if home else '-'}{'+' if away else '-'}"


def _check(fixture: Fixture, day: date, boards: Sequence[Entered]) -> None:
    event = fixture.league.event
    if day > today():
        raise ActError(_("A card can be entered once its match has been played."))
    check_days(event, day)
    seats = [seat for board in boards for seat in board[:2] if isinstance(seat, Seat)]
    if not seats:
        raise ActError(
            _("Nobody is on this card. If the match was not played, the organiser sets its score.")
        )
    people = [seat.person or (seat.name.casefold(), seat.national_id, seat.rating) for seat in seats]
    times = Counter(people)
    if twice := sorted({seat.board for seat, who in zip(seats, people, strict=True) if times[who] > 1}):
        text = _("One player stands twice on this card. See these boards: %(boards)s.")
        raise ActError(text % {"boards": ", ".join(map(str, twice))})
    for number, (home, away, result) in enumerate(boards, 1):
        possible = PAIRED_RESULTS if home and away else (result_of_empty_board(home, away), "--")
        if result not in possible or PAIRED_RESULTS[result].how == UNFINISHED:
            raise ActError(_("Board %(board)s cannot have this result.") % {"board": number})


def _contents(day: date, results: Sequence[str], seats: Sequence[Seat]) -> object:
    return day, list(results), {(seat.board, seat.is_home): seat.as_entered for seat in seats}


@transaction.atomic
def enter_card(
    by: Actor, fixture: Fixture, day: date, boards: Sequence[Entered], version: int | None = None
) -> Card:
    """A captain's card waits for the other captain. The organiser's counts at once."""
    match, sides = _lock(by, fixture, version)
    fixture, seats = match.fixture, []
    for number, board in enumerate(boards, 1):
        for seat, is_home in ((board.home, True), (board.away, False)):
            if seat:
                seat.board, seat.is_home = number, is_home
                seats.append(seat)
    _check(fixture, day, boards)
    results, side, newest = [board.result for board in boards], next(iter(sides), None), match.newest

    def repeats(card: Card) -> bool:
        same = _contents(card.day, card.results, list(card.seats.all())) == _contents(day, results, seats)
        return same and card.colours == fixture.league.colours

    if (counting := match.counting) and (change := match.unsettled) and repeats(counting):
        if side and side.pk != change.entered_for_id:
            raise ActError(_("This is the card that counts already. To keep it, dispute the change."))
        _reject(by, change, side)
        return counting
    if newest and repeats(newest):
        # To enter what the other captain has entered is to agree with it.
        if not newest.counts and (not sides or answering_side(by, newest, sides)):
            return confirm_card(by, fixture, newest.version)
        return newest
    card = _add_version(by, match, side, day, results)
    for seat in seats:
        seat.card = card
    Seat.objects.bulk_create(seats)
    audit(by, gettext_noop("Card entered"), fixture, version=card.version)
    return card


def _add_version(by: Actor, match: Match, side: Team | None, day: date, results: list[str]) -> Card:
    card = Card.objects.create(
        fixture=match.fixture,
        version=len(match.cards) + 1,
        day=day,
        results=results,
        colours=match.fixture.league.colours,
        entered_for=side,
        entered_by=account_of(by),
    )
    if side is None:
        _answer(by, card, None, State.CONFIRMED)
    return card


def _answer(by: Actor, card: Card, side: Team | None, state: Card.State) -> None:
    card.state, card.answered_for, card.answered_by = state, side, account_of(by)
    card.answered_at, card.counts = timezone.now(), state in (State.CONFIRMED, State.UNANSWERED)
    if card.counts:
        Card.objects.filter(fixture=card.fixture, counts=True).update(counts=False)
    card.save()
    if side is None and state != State.UNANSWERED:
        letters.about_match(
            card.fixture, gettext_noop("The organiser has decided on the card of your match.")
        )


def _unsettled(match: Match) -> Card:
    if match.unsettled is None:
        raise ActError(_("This card no longer waits for an answer."))
    return match.unsettled


@transaction.atomic
def confirm_card(by: Actor, fixture: Fixture, version: int) -> Card:
    """The other captain's act, or the organiser's. A version that was disputed keeps that on record."""
    match, sides = _lock(by, fixture, version)
    card = _unsettled(match)
    side = answering_side(by, card, sides)
    require(side is not None or may_rule_on(by, fixture))
    _answer(by, card, side, State.CONFIRMED)
    audit(by, gettext_noop("Card confirmed"), match.fixture, version=version)
    return card


@transaction.atomic
def dispute_card(by: Actor, fixture: Fixture, version: int, objection: str) -> None:
    match, sides = _lock(by, fixture, version)
    card = _unsettled(match)
    require((side := answering_side(by, card, sides)) is not None)
    if card.state == State.DISPUTED:
        raise ActError(_("This card no longer waits for an answer."))
    if not objection.strip():
        raise ActError(_("Say what is wrong."))
    card.objection = objection
    _answer(by, card, side, State.DISPUTED)
    audit(by, gettext_noop("Card disputed"), match.fixture, version=version)


@transaction.atomic
def reject_change(by: Actor, fixture: Fixture, version: int) -> None:
    """The organiser keeps the card that counts. It is not entered anew, so its report stays as it is."""
    match, _sides = _lock(by, fixture, version)
    require(may_rule_on(by, fixture))
    card = _unsettled(match)
    if not match.counting:
        raise ActError(_("This card no longer waits for an answer."))
    _reject(by, card, None)


def _reject(by: Actor, change: Card, side: Team | None) -> None:
    _answer(by, change, side, State.REJECTED)
    audit(by, gettext_noop("Change of a card rejected"), change.fixture, version=change.version)


@transaction.atomic
def strike_card(by: Actor, fixture: Fixture, version: int | None = None) -> None:
    """For a card that was entered for the wrong match. The match is then unplayed again."""
    match, _sides = _lock(by, fixture, version)
    require(may_rule_on(by, fixture))
    if not match.newest:
        raise ActError(_("This match has no card."))
    card = _add_version(by, match, None, match.newest.day, [])
    audit(by, gettext_noop("Card struck out"), match.fixture, version=card.version)


def count_unanswered_cards() -> None:
    waiting = Card.objects.filter(state=State.WAITING, fixture__league__event__state=Event.State.REGISTERED)
    settled = Card.objects.exclude(state=State.WAITING).values("fixture")
    fixtures = Fixture.objects.filter(pk__in=waiting.values("fixture")).exclude(pk__in=settled)
    for fixture in fixtures.select_related("league__event"):
        if _is_past_its_days(match_of(fixture)):
            with transaction.atomic():
                match, _sides = _lock(SYSTEM, fixture, None)
                if _is_past_its_days(match) and (card := match.unsettled):
                    _answer(SYSTEM, card, None, State.UNANSWERED)
                    audit(
                        SYSTEM, gettext_noop("Card counted without an answer"), fixture, version=card.version
                    )


def _is_past_its_days(match: Match) -> bool:
    return match.counts_by_silence and today() > (match.answer_by or date.max)
