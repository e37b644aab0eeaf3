"""However a league's cards are entered, disputed, postponed and changed, each game is rated once.

A seeded random sequence takes the steps. A step that the office refuses is passed over.
"""

import json
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from random import Random

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction

from federation.acts import SYSTEM, ActError
from federation.office.current import today
from federation.rulebooks.months import add_months
from ratings.corrections.acts.corrections import correct_report
from ratings.models import Calculation
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from tests import cast
from tests.cast import FEBRUARY, standard
from tests.tournaments.leagues import season
from tournaments.leagues import duties
from tournaments.leagues.acts.cards import (
    confirm_card,
    count_unanswered_cards,
    dispute_card,
    reject_change,
    strike_card,
)
from tournaments.leagues.acts.fixtures import move_fixture, set_score
from tournaments.leagues.acts.reports import make_report
from tournaments.leagues.matches import matches_of
from tournaments.models import Card, Game, League, Report
from tournaments.reports.acts import submit_report
from tournaments.review.acts.exceptions import record_exception
from tournaments.review.acts.reports import approve_report, return_report

SCORES = {"1-0": 2, "1/2-1/2": 1, "0-1": 0}
END = date(2025, 4, 20)  # February's games can still be reported (N9.1).


def excuse(report):
    """An officer who grants every exception that can be granted."""
    for finding in season.failures(report):
        if finding.excusable:
            record_exception(SYSTEM, report.event, finding, "Agreed")
    return Report.objects.get(pk=report.pk)


class Season:
    def __init__(self, seed, clock):
        self.random, self.clock = Random(seed), clock
        season.drawn(is_double=True, apart=7)

    @property
    def league(self):
        return League.objects.get()

    def some(self, fits):
        matches = [each for each in matches_of(self.league) if fits(each)]
        return self.random.sample(matches, min(len(matches), 1))

    def wait(self):
        self.clock(min(today() + timedelta(days=self.random.randint(2, 8)), END))
        count_unanswered_cards()

    def _enter(self, match, by, day):
        home, away = (
            [
                season.key_of(season.number_of(team), place)
                for place in sorted(self.random.sample((1, 2, 3), 2))
            ]
            for team in (match.fixture.home, match.fixture.away)
        )
        results = self.random.choices([*SCORES, "+-"], [3, 3, 3, 1], k=2)
        season.enter(match.fixture, *results, by=by, home=home, away=away, day=day)

    def enter(self):
        for match in self.some(lambda each: not each.newest and each.day <= today()):
            self._enter(match, match.fixture.home.captain, match.day)

    def change(self):
        """Now and then the day was wrong too."""
        for match in self.some(lambda each: each.newest):
            day = self.random.choice([match.day, match.day, season.FIRST_DAY, today()])
            self._enter(match, self.random.choice([match.fixture.home.captain, SYSTEM]), day)

    def answer(self):
        for match in self.some(lambda each: each.unsettled):
            fixture, version = match.fixture, len(match.cards)
            chance = self.random.random()
            if chance < 0.7:
                confirm_card(fixture.away.captain, fixture, version)
            elif chance < 0.85:
                dispute_card(fixture.away.captain, fixture, version, "Board 2")
            else:
                reject_change(SYSTEM, fixture, version)

    def postpone(self):
        for match in self.some(lambda each: not each.newest):
            move_fixture(SYSTEM, match.fixture, min(match.day + timedelta(days=25), END))

    def strike(self):
        for match in self.some(lambda each: each.newest):
            strike_card(SYSTEM, match.fixture)

    def rule(self):
        for match in self.some(lambda each: each.counting):
            set_score(SYSTEM, match.fixture, (4, 0), "Board order")

    def duty(self):
        return duties.report_due(self.league, matches_of(self.league), today())

    def send(self):
        """The report that is due or, now and then, any that the page offers."""
        duty = self.random.random() < 0.7 and self.duty()
        offered = [key for key in duties.choices(self.league.event) if key not in ("whole", "last_part")]
        report = make_report(
            SYSTEM, self.league, duty.covers if duty else self.random.choice(offered or ["whole"])
        )
        submit_report(SYSTEM, excuse(report))

    def waiting(self):
        reports = list(Report.objects.waiting())
        return self.random.sample(reports, len(reports))

    def send_back(self):
        for report in self.waiting()[:1]:
            return_report(SYSTEM, report, "Look again")

    def approve(self):
        for report in self.waiting()[:1]:
            if excuse(report).rated_version:
                correct_report(SYSTEM, report, "A slip")
            else:
                approve_report(SYSTEM, report)

    def release(self):
        month = standard().next_month
        if (day := standard().rules.list_date(month)) < END and today() > day - timedelta(days=14):
            self.clock(max(today(), day))
            cast.publish(month)

    def finish(self):
        """Settle every match, and then only do what the office asks for."""
        self.clock(END)
        for match in matches_of(self.league):
            if match.unsettled:
                confirm_card(SYSTEM, match.fixture, len(match.cards))
            elif not match.newest:
                self._enter(match, SYSTEM, match.day)
        for _attempt in range(20):
            for _report in self.waiting():
                with suppress(ActError), transaction.atomic():
                    self.approve()
            if duty := self.duty():
                submit_report(SYSTEM, excuse(make_report(SYSTEM, self.league, duty.covers)))
        assert (self.duty(), self.waiting()) == (None, [])
        self.clock(add_months(today(), 2) + timedelta(days=5))
        cast.publish(add_months(today(), 0))


def rated_lines():
    """Each rated line of the current calculations, as (player, round, opponent, score)."""
    apply_corrections(SYSTEM)
    calculations = Calculation.objects.filter(run__in=standard().periods.values("run"))
    return Counter(
        (each.player_id, *line[:2], line[3])
        for each in calculations
        for line in json.loads(each.lines)
        if not line[6]
    )


def lines_on(cards):
    found = Counter()
    for card in cards:
        seats = [seat.player_id for seat in card.seats.all()]
        for home, away, result in zip(seats[::2], seats[1::2], card.results, strict=True):
            if result in SCORES:
                round_ = card.fixture.round
                found.update([(home, round_, away, SCORES[result]), (away, round_, home, 2 - SCORES[result])])
    return found


@pytest.mark.parametrize("rulebook", ["fsaa", "fide-2024"])
@pytest.mark.parametrize("seed", range(5))
def test_the_rated_games_are_those_of_the_cards_that_count_each_once(office, clock, seed):
    play = Season(seed, clock)
    cast.publish(FEBRUARY)
    steps = {play.wait: 3, play.enter: 6, play.answer: 6, play.change: 2, play.postpone: 1, play.strike: 1}
    steps |= {play.rule: 1, play.send: 5, play.approve: 5, play.send_back: 1, play.release: 3}
    for step in play.random.choices(list(steps), list(steps.values()), k=70):
        with suppress(ActError, PermissionDenied), transaction.atomic():
            step()
        games = Game.objects.filter(report__state="approved").exclude(report__scope="activity")
        assert set(Counter(games.values_list("card__fixture", "board")).values()) <= {1}
        rated = games.exclude(report__month=None)
        assert rated_lines() == lines_on(Card.objects.filter(pk__in=rated.values("card")))
    play.finish()
    assert rated_lines() == lines_on(Card.objects.filter(counts=True))
    assert Card.objects.filter(counts=True).exclude(results=[]).count() == 12
    assert verify(standard()) == []
