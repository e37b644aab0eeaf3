"""One person on two lines, in two reports, or twice in the register."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from players.models import Player
from ratings.corrections.acts.merging import obstacle, suggested_pairs
from tests import cast
from tests.pages import OpenForm
from tests.tournaments.admission.findings import findings
from tests.tournaments.leagues import season
from tournaments.leagues.acts.reports import make_report
from tournaments.matching.acts import Choice, identify_players
from tournaments.matching.forms import IdentityForm
from tournaments.models import Fixture, Report
from tournaments.reports.acts import submit_report
from tournaments.review.acts.reports import approve_report

# Line 5 takes the place of line 4 in round 3.
SPLIT = [*cast.GAMES[:-1], (3, 3, 5, "1/2-1/2")]
LATER = {"name": "Later Open", "first_day": date(2025, 2, 17), "last_day": date(2025, 2, 19)}
OTHER_GAMES = [(round_, white, black, "0-1") for round_, white, black, _result in cast.GAMES]


def with_outsiders(event, rest, *names, members=(1, 2, 3), **file):
    report = cast.draft(event, ids=(*members, *((name, None, None) for name in names)), **file)
    form = IdentityForm(SYSTEM, report, data={"rest": rest})
    assert form.is_valid()
    identify_players(SYSTEM, report, form.choices)
    return report


def approve(report):
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)


def named(report, check="split_player"):
    found = findings(report).get(check)
    return found and str(found.message.values["names"])


@pytest.mark.parametrize(
    ("rest", "second", "games", "pair"),
    [
        ("new", "Quinse, Quirin", SPLIT, "Quince, Quirin / Quinse, Quirin"),
        ("guest", "Quince, Q.", SPLIT, "Quince, Quirin (–) / Quince, Q. (–)"),
        ("new", "Quince, Tilda", SPLIT, None),
        ("new", "Quinse, Quirin", [*cast.GAMES[:-1], (3, 4, 5, "1-0")], None),
    ],
)
def test_alike_names_that_never_share_a_round_warn(event, rest, second, games, pair):
    assert named(with_outsiders(event, rest, "Quince, Quirin", second, games=games)) == pair


def test_a_guest_who_is_a_member_of_the_same_report_misspelt_warns(event):
    report = cast.draft(event, ids=(1, 2, 3, 4, ("Dhal, Dario", None, None)), games=SPLIT)
    identify_players(SYSTEM, report, {5: Choice(None, 1600)})
    assert named(report) == "Dahl, Dario / Dhal, Dario (1600)"


def test_the_advice_of_a_refused_merge_leads_to_the_merge(event):
    approve(with_outsiders(event, "new", "Quince, Quirin", "Quinse, Quirin", games=SPLIT))
    right, wrong = (Player.objects.get(last_name=name) for name in ("Quince", "Quinse"))
    assert "write the name and the rating the same way" in obstacle(right, wrong)
    report = cast.draft(event, ids=(1, 2, 3, ("Quince, Quirin", None, None)))
    identify_players(SYSTEM, report, {4: Choice(right, None)})
    approve(report)
    assert obstacle(right, wrong) == ""


@pytest.mark.parametrize(("first", "second", "said"), [(None, 1990, "1990 / –"), (1990, None, "– / 1990")])
def test_a_guest_who_is_unrated_in_one_of_two_events_warns_in_either_order(event, first, second, said):
    def with_guest(event, rating):
        report = cast.draft(event, ids=(1, 2, 3, ("Quince, Quirin", None, rating)))
        identify_players(SYSTEM, report, {4: Choice(None, rating)})
        return report

    approve(with_guest(event, first))
    later = with_guest(cast.register(**LATER), second)
    assert named(later, "other_event_rating") == f"Quince, Quirin ({said})"


def test_approving_asks_again_after_a_new_warning_and_the_pair_is_suggested(event, client, officer):
    first = with_outsiders(event, "new", "Quince, Quirin")
    later = cast.register(**LATER)
    second = with_outsiders(later, "new", "Quinse, Quirin", members=(4, 5, 6), games=OTHER_GAMES)
    submit_report(SYSTEM, second)
    client.force_login(officer)
    addresses = reverse("desk-events:report", args=[second.pk]), reverse("approve", args=[second.pk])
    stale = OpenForm(client, *addresses)
    approve(first)

    assert "Now: Warnings and failed checks" in stale.send(follow=True).text
    assert list(Report.objects.approved()) == [first]
    OpenForm(client, *addresses).send()
    assert Report.objects.approved().count() == 2
    assert [[each.last_name for each in pair] for pair in suggested_pairs()] == [["Quince", "Quinse"]]


@pytest.mark.parametrize(
    ("later", "pair"), [(1480, "Marini, Luca (1840) / Marini, Luca (1480)"), (1840, None)]
)
def test_a_guest_with_two_ratings_on_cards_warns(office, clock, arbiter, later, pair):
    clock(date(2025, 2, 8))
    league = season.drawn(arbiter)
    clock(date(2025, 2, 23))
    for round_, rating in ((1, 1840), (2, later)):
        match = Fixture.objects.filter(round=round_).first()
        member = season.key_of(season.number_of(match.home), 1)
        season.play(match, "1-0", "0-1", home=[member, ("Marini, Luca", rating)])
    report = make_report(SYSTEM, league, "whole")
    form = IdentityForm(SYSTEM, report)
    ratings = {name: form[name].initial for name in form.fields if name.startswith("rating_")}
    form = IdentityForm(SYSTEM, report, data={"rest": "guest"} | ratings)
    assert form.is_valid()
    identify_players(SYSTEM, report, form.choices)
    assert named(report) == pair
