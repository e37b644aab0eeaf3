"""The Winter Open by FIDE's ratings of February, worked out by hand.

Aster 2100, K 20: 2½ - (0.92 + 0.85 + 0.76) = -0.6. Birch 1900, K 20: 2 - (0.64 + 0.76 + 0.24) = +7.2.
Cedar 1800, K 40: ½ - (0.36 + 0.15 + 0.64) = -26. Dahl 1700, K 20: 1 - (0.08 + 0.24 + 0.36) = +6.4.
"""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from federation.background.running import run_waiting_jobs
from players.models import RecognisedEntry
from ratings.privacy.acts.erasure import erase_player
from ratings.runtime.reminders import open_reminders
from tests import cast
from tests.cast import APRIL, FEBRUARY, MARCH, player
from tests.pages import OpenForm, shown_text, table_row
from tests.tournaments.fide import fide
from tests.tournaments.fide.test_report_file import with_guest
from tournaments.fide.acts.events import mark_checked, mark_forwarded, record_answer
from tournaments.fide.published import check_month, months_to_check

pytestmark = pytest.mark.usefixtures("office")
RATED = {9001: (2099, 3), 9002: (1907, 3), 9003: (1774, 3), 9004: (1706, 3)}


def differences(month=MARCH):
    [check] = check_month(month)
    ids = {player(key).pk: key for key in range(1, 9)}
    return {ids[each.player]: tuple(each[3:]) for each in check.differences}


@pytest.fixture
def forwarding(office):
    fide.load(FEBRUARY)
    return fide.forwarded()


@pytest.mark.parametrize(
    ("published", "named"),
    [
        ((1907, 3), False),
        ((1903, 2), True),
        ((1915, 2), True),  # A loss may be missing.
        ((1908, 3), True),
        ((1930, 9), False),  # played abroad, and gained
        ((1890, 9), True),
    ],
)
def test_a_member_is_named_where_games_or_change_fall_short(forwarding, published, named):
    fide.load(MARCH, now=RATED | {9002: published})
    assert differences() == ({2: (1907, published[0], 3, published[1])} if named else {})
    assert check_month(MARCH)[0].compared == 4


def test_the_desk_leads_to_the_page_until_the_officer_has_looked(forwarding, client, officer):
    assert months_to_check() == []
    fide.load(MARCH, now=RATED | {9002: (1890, 9)})
    client.force_login(officer)
    address = reverse("fide_published", args=[MARCH])
    assert address in client.get("/admin/").text and "fide list 2025-03" in dict(open_reminders())
    page = client.get(address)
    assert "Not explained by our events: 1." in page.text and "wrong" not in shown_text(page)
    assert "perhaps from abroad" in table_row(page, "Birch")
    OpenForm(client, address, reverse("fide_checked", args=[MARCH])).send()
    assert address not in client.get("/admin/").text and address in client.get(reverse("fide_desk")).text


def test_long_work_becomes_a_job(forwarding, client, officer, request):
    fide.load(MARCH, now=RATED | {9002: (1890, 9)})
    request.getfixturevalue("slow")
    client.force_login(officer)
    job = client.get(reverse("fide_published", args=[MARCH])).url
    run_waiting_jobs()
    assert "1890" in table_row(client.get(job, follow=True), "Birch")


def test_an_event_that_is_missing_whole_can_be_moved_to_the_next_list(forwarding, clock):
    fide.load(MARCH)
    assert check_month(MARCH)[0].absent == [forwarding.report_id]
    clock(date(2025, 4, 2))
    record_answer(SYSTEM, forwarding, "accepted", APRIL)
    fide.load(APRIL, now=RATED)
    assert check_month(MARCH) == [] and differences(APRIL) == {} and check_month(APRIL)[0].compared == 4


def test_a_report_that_was_sent_back_is_not_expected(forwarding):
    record_answer(SYSTEM, forwarding, "sent_back", MARCH)
    fide.load(MARCH)
    assert months_to_check() == []


def test_a_guest_counts_at_fides_rating_and_an_unrated_member_for_nobody():
    vera = {700100: ("Visitor, Vera", 1999, 1700, 20), 9003: ("Cedar, Carla", 2012, None, 40)}
    fide.load(FEBRUARY, vera)
    mark_forwarded(SYSTEM, with_guest(fide.registered(), ("Visitor, Vera", 700100, 1600)))
    fide.load(MARCH, vera)
    # Aster: 1½ - (0.92 + 0.76). Birch: 1 - (0.76 + 0.24).
    assert differences() == {1: (2096, 2100, 2, 0), 2: (1900, 1900, 2, 0)}


def test_a_rapid_event_goes_by_the_rapid_list(rulebook):
    fide.load(FEBRUARY, speed="rapid_")
    event = fide.registered(clock="1500+10")
    report = cast.submitted(event, clock="25 min + 10 sec")
    type(report).objects.update(state="approved")  # No list of this office takes that clock.
    report.refresh_from_db()
    mark_forwarded(SYSTEM, report)
    fide.load(MARCH, now=RATED | {9004: (1700, 0)}, speed="rapid_")
    assert differences() == {4: (1706, 1700, 3, 0)} and check_month(MARCH)[0].speed == "rapid"


def test_nothing_is_compared_without_the_games_and_k_of_both_lists(forwarding):
    RecognisedEntry.objects.update(standard_games=None, standard_k=None)  # as an earlier release loaded it
    fide.load(MARCH)
    [check] = check_month(MARCH)
    assert (check.lists_needed, check.compared) == ([FEBRUARY], 0)


def test_nobody_is_named_because_an_opponent_was_erased(forwarding):
    fide.load(MARCH, now=RATED)
    erase_player(SYSTEM, player(3))
    [check] = check_month(MARCH)
    assert (check.differences, check.compared, check.not_compared) == ([], 0, 3)


def test_a_list_that_is_loaded_again_is_to_be_looked_at_again(forwarding):
    fide.load(MARCH)
    mark_checked(SYSTEM, MARCH)
    assert months_to_check(unchecked=True) == []
    fide.load(MARCH, now=RATED)
    assert months_to_check(unchecked=True) == [MARCH]
