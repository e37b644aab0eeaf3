"""The draft of a list, and releasing what it showed."""

from datetime import date, timedelta

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from players.register.acts import memberships, players
from ratings.release.acts import hold_list, next_period
from tests import cast
from tests.cast import APRIL, FEBRUARY, MARCH, player, standard
from tests.pages import OpenForm, shown_text, texts_of
from tournaments.by_hand.acts import reopen_report
from tournaments.review.acts.reports import return_report

DAY = timedelta(days=1)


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


def test_the_confirmation_says_if_the_release_is_early(draft):
    period = next_period(standard())
    assert period.closing_day + DAY < period.list_date
    told = f"This release is early: the list is not due until {period.list_date.day} March 2025."
    assert [told in draft(day).send().text for day in (period.list_date - DAY, period.list_date)] == [
        True,
        False,
    ]


def test_the_confirmation_names_what_the_list_leaves_out(draft, clock):
    def event(name, last_day=date(2025, 2, 16)):
        return cast.register(name=name, first_day=last_day - 2 * DAY, last_day=last_day)

    cast.approved(event("Rated", date(2025, 2, 10)))
    cast.submitted(event("Waiting"))
    return_report(SYSTEM, cast.submitted(event("Returned", date(2025, 2, 6))), "Check round 2")
    event("Silent", date(2025, 1, 20))
    event("To come", date(2025, 4, 20))
    clock(date(2025, 3, 2))
    cast.submitted(event("Later", date(2025, 3, 2)))
    told = texts_of(draft().send(), "section")
    assert told[0].startswith(
        "Events left out (4) Returned, version 1 Returned to the arbiter "
        "Waiting, version 1 Waiting for approval Silent Overdue: the report was due by "
    )
    assert "Later, version 1 Ends after the closing day" in told[0]
    assert told[1] == "Events in this list (1) Rated, version 1"


def test_a_report_that_arrives_after_the_confirmation_was_shown_stops_the_release(draft, client, event):
    form = OpenForm(client, draft().send())
    cast.submitted(event)
    assert "Now: Left out: Winter Open, version 1 (waiting for approval)" in form.send(confirmed="").text
    assert standard().latest_month == FEBRUARY


@pytest.mark.parametrize("is_released", [False, True])
def test_a_correction_that_was_not_sent_is_named_before_the_release(draft, event, clock, is_released):
    report, day = cast.approved(event), date(2025, 4 if is_released else 3, 2)
    if is_released:
        clock(day)
        cast.publish(MARCH)
    reopen_report(SYSTEM, report)
    form = draft(day)
    told = "Begun, but not sent. This is a correction."
    assert (told in shown_text(form.page), told in shown_text(form.send())) == (True, True)
