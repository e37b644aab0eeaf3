"""The draft of a list, and releasing what it showed."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from players.register.acts import memberships, players
from ratings.release.acts import hold_list
from tests import cast
from tests.cast import APRIL, FEBRUARY, MARCH, player, standard
from tests.pages import OpenForm


@pytest.fixture
def draft(client, officer, clock):
    cast.publish(FEBRUARY)

    def draft(day=date(2025, 3, 2)):
        clock(day)
        client.force_login(officer)
        release = reverse("release", args=[standard().pk, standard().next_month])
        return OpenForm(client, reverse("draft", args=[standard().pk]), release)

    return draft


def test_releasing_takes_a_confirmation(draft, client):
    confirmation = draft().send()
    assert "Active players: 6. Ratings that change: 0." in confirmation.text
    assert (standard().latest_month, "has changed" in confirmation.text) == (FEBRUARY, False)
    OpenForm(client, confirmation).send(confirmed="")
    assert standard().latest_month == MARCH


@pytest.mark.parametrize("stale_page", ["draft", "confirmation"])
@pytest.mark.parametrize(
    ("meanwhile", "told"),
    [
        (lambda report: cast.approve_report(SYSTEM, report), "Now: Winter Open, version 1"),
        (lambda _report: hold_list(SYSTEM, standard(), MARCH, True), "Now: This list is on hold."),
        (lambda _report: players.exclude_player(SYSTEM, player(1), "Banned"), "Now: Active players: 5."),
    ],
)
def test_a_stale_page_shows_the_difference_and_releases_nothing(
    draft, client, event, stale_page, meanwhile, told
):
    report, form = cast.submitted(event), draft()
    form, button = (form, {}) if stale_page == "draft" else (OpenForm(client, form.send()), {"confirmed": ""})
    meanwhile(report)
    answer = form.send(**button)
    assert (told in answer.text, standard().latest_month) == (True, FEBRUARY)
    OpenForm(client, answer).send(confirmed="")
    assert standard().latest_month == MARCH


def test_whoever_leaves_or_returns_is_found_against_the_last_edition(draft):
    memberships.end_membership(SYSTEM, player(1).memberships.get(), date(2025, 2, 20))
    players.exclude_player(SYSTEM, player(2), "Banned")
    players.record_death(SYSTEM, player(3), date(2025, 2, 19))
    assert "Leaving the ranking (3)" in draft().page.text
    cast.publish(MARCH)
    players.readmit_player(SYSTEM, player(2), "Pardoned")
    page = draft(APRIL).page.text
    assert ("Leaving the ranking (0)" in page, "Returning to the ranking (1)" in page) == (True, True)


def test_the_draft_says_which_version_it_has_while_a_correction_waits(draft, event):
    told = "Until it is approved, the list has the version before it."
    report = cast.submitted(event)
    assert told not in draft().page.text
    cast.approve_report(SYSTEM, report)
    cast.submitted(event, games=[(1, 1, 4, "0-1"), *cast.GAMES[1:]])
    assert told in draft().page.text
