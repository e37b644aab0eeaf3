"""What a card warns of. A warning changes nothing: the organiser decides on a penalty."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from federation.web.wording import day_in_words, say
from players.eligibility.check import Eligibility, Span
from players.privacy.publication import is_public
from tournaments.admission.eligibility import who_renews
from tournaments.leagues.matches import Match
from tournaments.leagues.names import seats_of
from tournaments.leagues.odd_days import cards_on_odd_days
from tournaments.models import Card, League, RosterLine, Seat, Team


class Doubts:
    """Reads the whole league once. The warnings name boards, and no player."""

    def __init__(self, league: League, matches: list[Match]) -> None:
        self.league = league
        self.cards = {each.newest.pk: each.newest for each in matches if each.newest}
        self.on_odd_days = set(cards_on_odd_days(league, matches))
        self.seats, self.appearances = defaultdict(list), defaultdict(list)
        for seat in seats_of(self.cards.values()):
            seat.card = self.cards[seat.card_id]
            self.seats[seat.card_id].append(seat)
            self.appearances[_who(seat)].append(seat)
        self.rosters = defaultdict(list)
        for line in RosterLine.objects.filter(team__division__league=league).select_related("team", "player"):
            self.rosters[line.player.merged_into_id or line.player_id].append(line)
        self.eligibility = Eligibility(filter(None, (seats[0].person for seats in self.appearances.values())))

    def about(self, card: Card) -> list[str]:
        """`card` must be its match's newest."""
        text = _("%(team)s, board %(board)s: %(doubt)s")
        return self._about_the_day(card) + [
            text % {"team": _team(seat), "board": seat.board, "doubt": doubt}
            for seat in self.seats[card.pk]
            for doubt in self._about(seat)
        ]

    def _about_the_day(self, card: Card) -> list[str]:
        if card not in self.on_odd_days:
            return []
        text = _("Check the day: the card has %(day)s, and the fixture has %(fixed)s.")
        return [text % {"day": day_in_words(card.day), "fixed": day_in_words(card.fixture.day)}]

    def _about(self, seat: Seat) -> Iterator[str]:
        team, fixture, others = _team(seat), seat.card.fixture, self.appearances[_who(seat)]
        for other in others:
            if other.card_id != seat.card_id and other.card.fixture.round == fixture.round:
                yield _("this player is also on the card of %(match)s, in the same round.") % {
                    "match": other.card.fixture
                }
        if not seat.person:
            if self.league.has_fixtures:
                yield _("this player was not chosen from the register, and may not be a member.")
            return
        day = seat.card.day
        clubs = [each.club_id for each in self.eligibility.memberships_on(seat.person, day)]
        if not self.eligibility.may_play(seat.person, [Span(day, day)]):
            yield _("this player may not play on that day. The report will need the officer's exception.")
        elif lapsed := self.eligibility.lapsed(seat.person, [Span(day, day)]):
            renews = who_renews(lapsed.club if is_public(seat.person) else None)
            yield _("the membership of this player has lapsed.") + " " + say(renews)
        elif not clubs:
            yield _("this player is not a member on that day.")
        elif team.club_id and team.club_id not in clubs:
            yield _("this player is not a member of the team's club.")
        if not self.league.has_fixtures:
            return
        if (place := self._place(seat)) is None:
            yield _("this player is not on the roster.")
            return
        above = (each for each in self.seats[seat.card_id] if each.is_home == seat.is_home)
        if any(each.board < seat.board and (self._place(each) or place) > place for each in above):
            yield _("this player is out of board order, and should sit higher.")
        own_rank, _position = place
        if own_rank < team.rank:
            yield _("this player is on the roster of a higher team.")
        higher = [
            each
            for each in others
            if _team(each).club_id == team.club_id and _team(each).rank < own_rank and each.card.day <= day
        ]
        if team.rank < own_rank and len(higher) > self.league.most_higher:
            text = _("matches of this player for a higher team: %(count)s (at most %(most)s allowed).")
            yield text % {"count": len(higher), "most": self.league.most_higher}

    def _place(self, seat: Seat) -> tuple[int, int] | None:
        """The rank of the player's team in its club, and their position on its roster."""
        team = _team(seat)
        lines = (
            [line for line in self.rosters[seat.person.pk] if line.team.club_id == team.club_id]
            if seat.person
            else []
        )
        own = [line for line in lines if line.team_id == team.pk]
        return min(((line.team.rank, line.position) for line in own or lines), default=None)


def _who(seat: Seat) -> object:
    return seat.person.pk if seat.person else seat.name.casefold()


def _team(seat: Seat) -> Team:
    return seat.card.fixture.home if seat.is_home else seat.card.fixture.away
