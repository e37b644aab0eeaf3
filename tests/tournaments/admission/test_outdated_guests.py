"""An approved report whose guests the register, or a recognised list, has since come to contradict."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from federation.web.wording import say
from players.recognised.acts import delete_list
from players.register.acts.memberships import begin_membership
from players.register.acts.players import add_player
from ratings.release.acts import disagreeing_reports
from tests import cast
from tests.cast import FEBRUARY, JANUARY, MARCH
from tests.pages import OpenForm, shown_text
from tests.tournaments.fide import fide
from tournaments.by_hand.acts import reopen_report
from tournaments.matching.acts import Choice, identify_players
from tournaments.reports.acts import submit_report
from tournaments.review.acts.disagreements import open_disagreements
from tournaments.review.acts.reports import approve_report

THYME = {"last_name": "Thyme", "first_name": "Tim", "birth_year": 1970}
MEMBER = (
    "“Winter Open” has these players as guests, but the register now has them as members on its days: "
    "Thyme, Tim."
)
RELOADED = (
    "A recognised list was replaced or deleted after “Winter Open” was approved. "
    "These guests' ratings differ (approved / now): Thyme, Tim (%s)."
)


def approve(draft):
    submit_report(SYSTEM, draft)
    draft.refresh_from_db()
    approve_report(SYSTEM, draft)
    return draft


def with_thyme(event, player=None, rating=2105):
    report = cast.draft(event, ids=(1, 2, 3, ("Thyme, Tim", 9100, 2105, 1970)))
    identify_players(SYSTEM, report, {4: Choice(player, rating)})
    return approve(report)


def load(rating, month=FEBRUARY):
    return fide.load(month, {9100: ("Thyme, Tim", 1970, rating, 20)} if rating else {})


def on_the_desk():
    return [say(each.message) for each in open_disagreements()]


def test_a_member_whom_the_register_lacked_holds_the_list_until_the_report_is_corrected(event, clock):
    cast.publish(FEBRUARY)
    report = with_thyme(event)
    assert on_the_desk() == []
    thyme = add_player(SYSTEM, None, date(2020, 1, 1), **THYME)
    assert on_the_desk() == [MEMBER] and disagreeing_reports(cast.standard())
    identify_players(SYSTEM, draft := reopen_report(SYSTEM, report), {4: Choice(thyme)})
    approve(draft)
    assert on_the_desk() == []


def test_a_forgotten_row_of_the_opening_list_is_noticed(event):
    with_thyme(event)
    row = "id,last_name,first_name,birth_date,club,rating\n20,Thyme,Tim,1970,South Bank,2100\n"
    cast.import_register(SYSTEM, cast.standard(), JANUARY, row.encode())
    assert on_the_desk() == [MEMBER]


@pytest.mark.parametrize(("joined", "year"), [(date(2025, 2, 17), 1970), (date(2020, 1, 1), 1999)])
def test_joining_later_or_a_namesake_changes_nothing(event, joined, year):
    with_thyme(event)
    add_player(SYSTEM, None, joined, **THYME | {"birth_year": year})
    assert on_the_desk() == []


def test_a_guest_of_the_register_whose_membership_is_entered_late_is_noticed(event):
    with_thyme(event, thyme := add_player(SYSTEM, None, None, **THYME))
    assert on_the_desk() == []
    begin_membership(SYSTEM, thyme, None, date(2025, 2, 1))
    assert on_the_desk() == [MEMBER]


@pytest.mark.parametrize(("wrong", "figures"), [(1950, "1950 / 2110"), (None, "2105 / 2110")])
def test_a_recognised_list_that_is_replaced_names_the_report(event, wrong, figures):
    load(wrong)
    report = with_thyme(event, rating=wrong or 2105)
    load(2110)
    assert on_the_desk() == [RELOADED % figures]
    assert approve(reopen_report(SYSTEM, report)).participants.get(number=4).guest_rating == 2110
    assert on_the_desk() == []


def test_a_deleted_list_names_the_report_until_it_is_rated(event, clock):
    wrong = load(1950)
    with_thyme(event, rating=1950)
    delete_list(SYSTEM, wrong)
    assert on_the_desk() == [RELOADED % "1950 / 2105"]
    clock(MARCH)
    cast.publish(MARCH)
    assert on_the_desk() == []


@pytest.mark.parametrize("before", [1950, None])
def test_a_list_that_is_loaded_after_the_approval_names_the_report(event, before):
    cast.publish(FEBRUARY)
    if before:
        load(before, JANUARY)
    report = with_thyme(event, rating=before or 2105)
    load(2110)
    assert on_the_desk() == [
        "A recognised list was loaded after “Winter Open” was approved. "
        f"These guests' ratings differ (approved / now): Thyme, Tim ({before or 2105} / 2110)."
    ]
    assert (report.participants.get(number=4).guest_rating, len(disagreeing_reports(cast.standard()))) == (
        before or 2105,
        1,
    )
    assert approve(reopen_report(SYSTEM, report)).participants.get(number=4).guest_rating == 2110
    assert on_the_desk() == []


@pytest.mark.parametrize(("rating", "month"), [(1950, JANUARY), (1950, FEBRUARY), (2110, MARCH)])
def test_a_list_with_the_same_rating_or_from_after_the_first_day_changes_nothing(event, rating, month):
    load(1950, JANUARY)
    with_thyme(event, rating=1950)
    load(rating, month)
    assert on_the_desk() == []


def test_the_officer_may_leave_it_as_it_is(client, officer, event):
    report = with_thyme(event)
    add_player(SYSTEM, None, date(2020, 1, 1), **THYME)
    client.force_login(officer)
    assert shown_text(client.get(reverse("desk"))).count("Correct “Winter Open”") == 1
    OpenForm(client, reverse("leave_disagreement", args=[report.pk, report.pk])).send(reason="Not paid up")
    assert on_the_desk() == []
