"""A league's fixtures with their cards, read in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from django.utils import timezone

from tournaments.models import Card, Fixture, League

State = Card.State
Progress = Literal["to_come", "unconfirmed", "confirmed", "set_by_organiser", "called_off"]


@dataclass
class Match:
    """A fixture with every version of its card."""

    fixture: Fixture
    cards: list[Card]

    @property
    def newest(self) -> Card | None:
        last = self.cards[-1] if self.cards and self.cards[-1].results else None
        return self.counting if last and last.state == State.REJECTED else last

    @property
    def counting(self) -> Card | None:
        return next((card for card in self.cards if card.counts and card.results), None)

    @property
    def unsettled(self) -> Card | None:
        """The card that waits for an answer, or is disputed."""
        return self.newest if self.newest and not self.newest.counts else None

    @property
    def card(self) -> Card | None:
        """The one that the public sees. A proposed change stays out of sight until it counts."""
        return self.counting or self.newest

    @property
    def day(self) -> date:
        return self.card.day if self.card else self.fixture.day

    @property
    def is_ruled(self) -> bool:
        return self.fixture.home_score is not None

    @property
    def score(self) -> tuple[int, int] | None:
        """In half points."""
        if self.fixture.home_score is not None and self.fixture.away_score is not None:
            return self.fixture.home_score, self.fixture.away_score
        return self.card.half_points if self.card else None

    @property
    def is_unconfirmed(self) -> bool:
        return bool(self.newest and not self.counting and not self.is_ruled)

    @property
    def is_called_off(self) -> bool:
        return not self.score and bool(self.fixture.home.withdrawn_on or self.fixture.away.withdrawn_on)

    @property
    def state(self) -> Progress:
        if self.is_ruled:
            return "set_by_organiser"
        if self.card:
            return "unconfirmed" if self.is_unconfirmed else "confirmed"
        return "called_off" if self.is_called_off else "to_come"

    @property
    def is_in_table(self) -> bool:
        return bool(self.score) and self.fixture.home.results_stay and self.fixture.away.results_stay

    @property
    def is_open(self) -> bool:
        """Whether a card is still to come, or to be settled."""
        return bool(self.unsettled) or not (self.score or self.is_called_off)

    @property
    def answer_by(self) -> date | None:
        card = self.unsettled
        if card is None or card.state != State.WAITING:
            return None
        return timezone.localdate(card.entered_at) + timedelta(days=self.fixture.league.answer_days)

    @property
    def counts_by_silence(self) -> bool:
        """Silence settles no dispute, and changes no result that has counted."""
        return all(card.state == State.WAITING for card in self.cards)

    def is_missing(self, today: date) -> bool:
        is_late = today > self.fixture.day + timedelta(days=self.fixture.league.answer_days)
        return self.fixture.league.has_fixtures and self.is_open and not self.newest and is_late

    def needs_organiser(self, today: date) -> bool:
        if self.unsettled and not self.counts_by_silence:
            return any(card.objection for card in self.cards[-2:]) or today > (self.answer_by or date.min)
        return self.is_missing(today)


def last_day_of(matches: list[Match], today: date) -> date | None:
    """When the last match was settled. One that was not played has its day too."""
    days = []
    for match in matches:
        withdrawals = (team.withdrawn_on for team in (match.fixture.home, match.fixture.away))
        if match.counting or match.is_ruled:
            days.append(min(match.day, today))
        elif match.is_called_off:
            days.append(min(match.day, *filter(None, withdrawals)))
    return max(days, default=None)


def matches_of(league: League) -> list[Match]:
    cards = defaultdict(list)
    for card in Card.objects.filter(fixture__league=league):
        cards[card.fixture_id].append(card)
    fixtures = league.fixtures.select_related("home", "away")
    return [_match(fixture, cards[fixture.pk]) for fixture in fixtures]


def match_of(fixture: Fixture) -> Match:
    return _match(fixture, list(Card.objects.filter(fixture=fixture)))


def _match(fixture: Fixture, cards: list[Card]) -> Match:
    for card in cards:
        card.fixture = fixture
    return Match(fixture, cards)
