"""Who sat at a card's boards, as the public or a captain may see them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from federation.acts import VISITOR, Actor
from federation.database.bulk import among
from federation.rulebooks.results import FORFEIT, RESULTS
from federation.rulebooks.text import points
from players.models import Player
from players.privacy.publication import as_seen
from tournaments.models import Card, Game, Participant, Report, Seat


class Sitter(NamedTuple):
    key: object  # the same for one person on all cards
    player: Player | None  # as seen
    name: str
    is_hidden: bool = False  # a typed name that the officer has not checked


class Board(NamedTuple):
    number: int
    home: Sitter | None
    away: Sitter | None
    result: str  # from the home team's side
    home_colour: str

    @property
    def scores(self) -> tuple[str, str]:
        result = RESULTS[self.result]
        if result.how == FORFEIT:
            return "+" if result.white else "−", "+" if result.black else "−"
        return points(result.white), points(result.black)


def seats_of(cards: Iterable[Card]) -> list[Seat]:
    theirs = Seat.objects.filter(among("card", [card.pk for card in cards]))
    return list(theirs.select_related("player__merged_into"))


def as_typed(seat: Seat) -> str:
    return " ".join(filter(None, (seat.national_id, seat.name, str(seat.rating or ""))))


def boards_of(cards: list[Card], by: Actor = VISITOR) -> dict[int, list[Board]]:
    """By the card's key. A typed name may be a withheld child's, so visitors get the approved report's."""
    seats = seats_of(cards)
    lines = _approved_lines(cards) if any(not seat.player for seat in seats) else {}
    sitters = {}
    for seat in seats:
        line = lines.get((seat.card_id, seat.board, seat.is_home))
        sitters[seat.card_id, seat.board, seat.is_home] = _sitter(by, seat, line)
    return {
        card.pk: [
            Board(
                number,
                sitters.get((card.pk, number, True)),
                sitters.get((card.pk, number, False)),
                result,
                card.home_colour(number),
            )
            for number, result in enumerate(card.results, 1)
        ]
        for card in cards
    }


def _sitter(by: Actor, seat: Seat, line: Participant | None) -> Sitter:
    typed = "" if by is VISITOR else seat.name
    if player := seat.person or (line and line.player):
        seen = as_seen(by, player, typed)
        return Sitter(player.pk, seen, seen.name)
    if line or typed:
        return Sitter(seat.name, None, line.name if line else typed)
    return Sitter(seat.name, None, _("Name not checked yet"), is_hidden=True)


def _approved_lines(cards: list[Card]) -> dict[tuple[int, int, bool], Participant]:
    games = Game.objects.filter(
        among("card", [card.pk for card in cards]), report__state__in=Report.PUBLISHED
    )
    lines = Participant.objects.filter(report__in=games.values("report")).select_related("player")
    by_number = {(line.report_id, line.number): line for line in lines}
    return {
        (game.card_id, game.board, is_home): by_number[game.report_id, number]
        for game in games
        for number, is_home in (
            (game.white, not game.second_named_white),
            (game.black, game.second_named_white),
        )
        if number and game.card_id and game.board
    }
