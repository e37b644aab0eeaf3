"""Games elsewhere as members report them, each from their own side of the board (S5.2.5)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from federation.acts import VISITOR
from federation.rulebooks.outcomes import named_game, outcome
from federation.rulebooks.text import Message
from federation.web.shown import Shown
from federation.web.wording import say, with_details
from players.models import Player
from players.privacy.publication import as_seen
from players.search.names import fold
from tournaments import readers
from tournaments.events.acts import name_words
from tournaments.models import Event, Participant, Report
from tournaments.readers.report import Game

WHITE, BLACK = "white", "black"
OTHER_COLOUR = {WHITE: BLACK, BLACK: WHITE, "": ""}
OTHER_SIDE = {"1-0": "0-1", "0-1": "1-0", "1/2-1/2": "1/2-1/2", "+-": "-+", "-+": "+-", "--": "--"}
RESULTS_IN_WORDS = {
    "1-0": gettext_lazy("Won"),
    "1/2-1/2": gettext_lazy("Drew"),
    "0-1": gettext_lazy("Lost"),
    "+-": gettext_lazy("Won by forfeit"),
    "-+": gettext_lazy("Lost by forfeit"),
    "--": gettext_lazy("Both forfeited"),
}


class OwnGame(NamedTuple):
    member: Player
    round: int
    colour: str  # the member's; "" if unknown
    result: str  # a key of OTHER_SIDE, with the member's score first
    name: str  # the opponent's
    rating: int | None = None  # a guest's recognised rating
    opponent: Player | None = None  # None for a guest

    @property
    def against(self) -> Player | str:
        return self.opponent or fold(self.name)

    @property
    def outcome(self) -> Message:
        return outcome(self.result, self.member.name, self.name)

    def sides(self) -> Iterator["OwnGame"]:
        """Yield the game from the side of each member who played in it."""
        yield self
        if self.opponent:
            colour, result = OTHER_COLOUR[self.colour], OTHER_SIDE[self.result]
            yield OwnGame(self.opponent, self.round, colour, result, self.member.name, None, self.member)

    def agrees_with(self, other: "OwnGame") -> bool:
        colours = {self.colour, other.colour} - {""}
        return (self.against, self.result) == (other.against, other.result) and len(colours) < 2


def as_report(event: Event, games: Sequence[OwnGame]) -> tuple[readers.Report, dict[int, Player]]:
    """Return the report, and its members by start number. A game that both sides entered appears once.

    Members are named as the holder of the link gave them, since they may be withheld later.
    """
    seats: dict[Player | str, readers.Player] = {}

    def seat(who: Player | str, name: str = "", rating: int | None = None) -> int:
        number = len(seats) + 1
        if isinstance(who, Player):
            entry = readers.Player(number, name or who.last_name, national_id=who.national_id)
        else:
            entry = readers.Player(number, name, rating)
        return seats.setdefault(who, entry).number

    for game in games:
        seat(game.member)
    pairings: dict[tuple[int, frozenset[int]], Game] = {}
    for game in sorted(games, key=lambda game: game.round):
        own, other = seat(game.member), seat(game.against, game.name, game.rating)
        key = game.round, frozenset([own, other])
        if game.colour == BLACK:
            pairings[key] = Game(game.round, other, own, OTHER_SIDE[game.result])
        elif game.colour or key not in pairings:
            pairings[key] = Game(game.round, own, other, game.result, bool(game.colour))
    rounds = max(event.rounds, *(game.round for game in games))
    members = {entry.number: who for who, entry in seats.items() if isinstance(who, Player)}
    return readers.Report(list(seats.values()), list(pairings.values()), rounds=rounds), members


def games_in(report: Report | None) -> list[OwnGame]:
    """Return each announcer's games. A game between two announcers appears twice."""
    if report is None:
        return []
    seats = {entry.number: entry for entry in report.participants.select_related("player")}
    given, found = dict(report.event.entrants.values_list("player", "name")), []

    def seen(entry: Participant) -> Player | None:
        name = given.get(entry.player_id or 0, entry.name)
        return entry.player and as_seen(VISITOR, entry.player, name, entry.national_id)

    for game in report.games.filter(result__in=OTHER_SIDE).order_by("round", "pk"):
        if game.round is None or game.black is None:
            continue
        white, black = seats[game.white], seats[game.black]
        sides = (white, black, WHITE, game.result), (black, white, BLACK, OTHER_SIDE[game.result])
        for own, other, colour, result in sides:
            if (member := seen(own)) and not own.is_bystander:
                opponent = seen(other)
                told = (opponent or other).name, other.guest_rating, opponent
                found.append(OwnGame(member, game.round, colour if game.colours_known else "", result, *told))
    return found


def shown(games: Sequence[OwnGame]) -> Shown:
    """The games that the private page shows as handed in. Its form replaces them all."""
    lines = [
        say(named_game(game.round, game.result, game.member.name, with_details(game.name, game.rating)))
        for game in games
    ]
    return Shown(lines, sorted((game.member.pk, game.round, game.colour) for game in games))


def contradictions(event: Event, games: Sequence[OwnGame]) -> Iterator[str]:
    """Yield errors where the games contradict each other, or those handed in for other announcements."""
    overlapping = event.rating_list.events.filter(
        elsewhere=True,
        state=Event.State.REGISTERED,
        first_day__lte=event.last_day,
        last_day__gte=event.first_day,
    )
    same_event = [each for each in overlapping if name_words(each.name) == name_words(event.name)]
    yield from _internal_contradictions(games)
    yield from _announcers_as_guests(games, same_event)
    live = Q(state=Report.State.SUBMITTED) | Q(state=Report.State.APPROVED)
    players = {side.member for game in games for side in game.sides()}
    others = Report.objects.filter(live, event__in=overlapping, participants__player__in=players)
    members = set(event.entrants.values_list("player", flat=True))
    for report in others.exclude(event=event).distinct():
        yield from _contradictions_with_others(games, games_in(report), report.event in same_event, members)


def _message_values(game: OwnGame) -> dict[str, object]:
    return {"round": game.round, "member": game.member.name, "opponent": game.name}


def _internal_contradictions(games: Sequence[OwnGame]) -> Iterator[str]:
    told: dict[tuple[Player, int], list[OwnGame]] = {}
    ratings: dict[Player | str, int | None] = {}
    for game in games:
        if game.opponent == game.member:
            yield _("Round %(round)s: %(member)s cannot be their own opponent.") % _message_values(game)
            continue
        if not game.opponent and ratings.setdefault(game.against, game.rating) != game.rating:
            yield _(
                "%(opponent)s has two different ratings. Give the one at the start of the event or, "
                "if they are two people, tell their names apart."
            ) % _message_values(game)
        for side in game.sides():
            earlier = told.setdefault((side.member, side.round), [])
            if not all(map(side.agrees_with, earlier)):
                yield _(
                    "Round %(round)s: two entries for %(member)s differ in opponent, colour or result."
                ) % _message_values(side)
                break
            earlier.append(side)


def _announcers_as_guests(games: Sequence[OwnGame], announcements: list[Event]) -> Iterator[str]:
    """Ask for the id of a guest who has an announcer's name.

    A game between two announcers uses their own ratings, but a name alone identifies nobody.
    """
    entrants = Event.objects.filter(pk__in=[each.pk for each in announcements])
    names = set(entrants.values_list("entrants__player__search_name", flat=True))
    for game in games:
        if game.against in names:
            yield _(
                "Round %(round)s: a member called %(opponent)s plays in this event. Give their id or, "
                "if your opponent was somebody else, add their town to the name."
            ) % _message_values(game)


def _contradictions_with_others(
    games: Sequence[OwnGame], others: list[OwnGame], same_event: bool, members: set[int]
) -> Iterator[str]:
    counted = {(game.member, game.round) for game in others}
    told = {(side.member, side.round): side for game in others for side in game.sides()}
    for side in (side for game in games for side in game.sides()):
        key = side.member, side.round
        # Events with different names count as one only if the same two players met in the same round.
        if key not in told or not (same_event or told[key].against == side.against):
            continue
        if key in counted and side.member.pk in members:
            yield _(
                "Round %(round)s: the game of %(member)s was already handed in with another announcement. "
                "Leave it out here, or ask the rating officer."
            ) % _message_values(side)
        elif not side.agrees_with(told[key]):
            yield _(
                "Round %(round)s: another member handed in a different opponent, colour or result for "
                "%(member)s. Check your entry; if it is right, ask the rating officer."
            ) % _message_values(side)
