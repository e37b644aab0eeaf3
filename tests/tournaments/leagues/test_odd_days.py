"""A card whose day may be mistyped."""

from datetime import date

import pytest

from federation.acts import SYSTEM
from tests.tournaments.admission.findings import findings
from tests.tournaments.leagues import season
from tournaments.leagues.acts.reports import make_report
from tournaments.leagues.doubts import Doubts
from tournaments.leagues.matches import matches_of
from tournaments.models import Fixture


@pytest.mark.parametrize(
    ("day", "written"),
    [
        (date(2025, 2, 10), "10 February 2025"),
        (date(2025, 2, 22), "22 February 2025"),
        (date(2025, 3, 6), ""),
    ],
)
def test_a_day_far_from_the_fixture_or_of_another_round_warns(office, clock, arbiter, day, written):
    clock(date(2025, 2, 8))
    league = season.drawn(arbiter)
    clock(date(2025, 3, 9))
    card = season.play(Fixture.objects.filter(round=3).first(), "1-0", "0-1", day=day)
    said = [f"Check the day: the card has {written}, and the fixture has 8 March 2025."] if written else []
    assert Doubts(league, matches_of(league)).about(card) == said
    assert ("odd_card_days" in findings(make_report(SYSTEM, league, "whole"))) == bool(written)
