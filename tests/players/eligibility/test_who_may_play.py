"""The event is played from 14 to 16 February, a round a day."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.models import AuditEntry
from federation.web.wording import say
from players.eligibility.acts import delete_suspension, suspend_player
from players.models import Suspension
from players.register.acts.memberships import begin_membership, end_membership
from players.register.acts.players import admit_non_member, exclude_player, record_death
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.corrections.acts.corrections import correct_report
from ratings.corrections.acts.merging import merge_players, undo_merge
from ratings.privacy.acts.erasure import erase_player
from ratings.privacy.acts.withholding import withhold_player
from tests import cast
from tests.cast import GAMES, MARCH, player, standard
from tests.pages import OpenForm, shown_text
from tests.tournaments.admission.findings import findings, said
from tests.tournaments.leagues import season
from tournaments.admission.verdicts import judge_event
from tournaments.events.entry_list import set_entry_list
from tournaments.leagues.acts.reports import make_report
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Event, Report
from tournaments.reports.acts import submit_report
from tournaments.review.acts.exceptions import grant_exception
from tournaments.review.acts.reports import approve_report

DAYS = [date(2025, 2, day) for day in (14, 15, 16)]
DAHL = "Dahl, Dario (4) may not play on these days."


def suspend(first, last, key=4):
    return suspend_player(
        SYSTEM, player(key), date(2025, 2, first), date(2025, 2, last), "A phone in the hall"
    )


def end(day, key=4):
    end_membership(SYSTEM, player(key).memberships.get(), date(2025, 2, day))


BARS = {
    "excluded": lambda: exclude_player(SYSTEM, player(4), "A phone in the hall"),
    "suspended": lambda: suspend(1, 14),
    "dead": lambda: record_death(SYSTEM, player(4), date(2025, 2, 13)),
}


@pytest.mark.parametrize("bar", BARS)
def test_the_arbiter_learns_only_that_they_may_not_play_and_one_exception_serves_to_the_end(
    event, client, arbiter, bar
):
    BARS[bar]()
    set_entry_list(arbiter, event, "1\n2\n3\nDario Dahl")
    [failed] = [each.finding for each in judge_event(event) if each.blocks]
    assert (say(failed.message), failed.article) == (DAHL, "")
    report = cast.draft(event, arbiter)
    identify_players(arbiter, report, {4: Choice(player(4))})
    submit_report(arbiter, report)
    client.force_login(arbiter)
    page = shown_text(client.get(reverse("events:report", args=[report.pk])))
    assert [word for word in (DAHL, "phone in", "uspend", "xcluded", "Died") if word in page] == [DAHL]
    with pytest.raises(ActError, match="may not play"):
        approve_report(SYSTEM, report)
    grant_exception(SYSTEM, event, "may_not_play", "The board allowed it")
    suspend(15, 15, key=3)
    with pytest.raises(ActError, match=r"^Cedar, Carla \(3\) may not play on these days.$"):
        approve_report(SYSTEM, report)
    delete_suspension(SYSTEM, Suspension.objects.get(player=player(3)))
    approve_report(SYSTEM, report)


@pytest.mark.parametrize(
    ("first", "last", "fails"),
    [(1, 13, False), (1, 14, True), (15, 15, True), (16, 28, False), (17, 28, False)],
)
def test_only_the_days_on_which_they_played_count(event, first, last, fails):
    suspend(first, last)
    report = cast.draft(event, games=[*GAMES[:-1], (3, 3, 4, "+-")], round_days=DAYS)
    assert ("may_not_play" in findings(report)) == fails


def test_without_the_rounds_days_any_day_of_the_event_counts_but_no_later_death(event):
    record_death(SYSTEM, player(3), date(2025, 2, 15))
    suspend(16, 28)
    assert said(cast.draft(event), "may_not_play")[1] == DAHL


def test_a_lapsed_membership_warns_and_names_the_club(event):
    end(15)
    report = cast.draft(event)
    assert said(report, "lapsed") == (
        "warning",
        "The membership of these players has lapsed: Dahl, Dario (4).",
        "The secretary of South Bank can renew it, or take the player in again.",
    )
    withhold_player(SYSTEM, player(4))
    assert said(report, "lapsed")[1:] == (
        "The membership of these players has lapsed: Dahl, Dario.",
        "The rating officer can renew it.",
    )


@pytest.mark.parametrize(
    "remedy",
    [
        lambda: begin_membership(SYSTEM, player(4), None, date(2025, 2, 16)),
        lambda: admit_non_member(SYSTEM, player(4), "A coach"),
    ],
)
def test_a_member_again_gets_no_warning(event, remedy):
    end(10)
    remedy()
    assert "lapsed" not in findings(cast.draft(event))


def test_a_suspension_sent_twice_is_stored_once(office):
    suspension = SYSTEM, player(2), date(2025, 2, 1), date(2025, 2, 14), "A phone"
    suspend_player(*suspension)
    with pytest.raises(ActError, match="done already"):
        suspend_player(*suspension)


def test_an_archive_loads_as_before(office):
    exclude_player(SYSTEM, player(4), "Later")
    end(1, key=3)
    lines = import_reports(SYSTEM, standard(), [("winter.trf", cast.results())])
    assert (Report.objects.get().state, [line for line in lines if "laps" in line]) == ("approved", [])


def test_a_correction_is_checked_only_for_whom_it_brings_in(event, clock):
    cast.approved(event)
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    for key in (4, 5):
        exclude_player(SYSTEM, player(key), "Later")
    assert said(cast.draft(event, ids=(1, 2, 5, 4)), "may_not_play")[1].startswith("Elm, Edda (5)")
    correct_report(SYSTEM, cast.draft(event, games=[(1, 1, 4, "0-1"), *GAMES[1:]]), "A slip")


def test_a_duplicates_suspension_follows_the_merge_and_erasure_deletes_it(event):
    suspend(1, 28, key=8)
    merge_players(SYSTEM, player(4), player(8), "One person")
    assert "may_not_play" in findings(report := cast.draft(event))
    undo_merge(SYSTEM, player(8), "Two people")
    assert "may_not_play" not in findings(report)
    erase_player(SYSTEM, player(8))
    assert not Suspension.objects.exists()


def test_the_officer_suspends_and_shortens_and_the_trail_has_no_reason(client, officer, secretary):
    with pytest.raises(PermissionDenied):
        suspend_player(secretary, player(1), *DAYS[:2], "Late")
    client.force_login(officer)
    form = OpenForm(client, reverse("suspend_player", args=[player(4).pk]))
    assert "before the first day" in form.send(last_day="2025-02-01", reason="A phone").text
    page = form.send(last_day="2025-06-30", reason="A phone", follow=True)
    assert (">Suspended<" in page.text, "A phone" in page.text) == (True, True)
    OpenForm(client, reverse("change_suspension", args=[Suspension.objects.get().pk])).send(
        last_day="2025-03-01"
    )
    assert Suspension.objects.get().last_day == MARCH
    assert "phone" not in str(list(AuditEntry.objects.values_list("before", "after")))


def test_the_entry_lists_failure_leads_back_to_the_list(office, client, arbiter):
    event = cast.register(arbiter, first_day=date(2025, 2, 27), last_day=date(2025, 2, 28))
    suspend(1, 28)
    set_entry_list(arbiter, event, "1\n4")
    client.force_login(arbiter)
    assert client.get(reverse("events:event", args=[event.pk])).context["step"].buttons == ("entry_list",)
    set_entry_list(arbiter, Event.objects.get(), "1\n2")
    assert DAHL not in shown_text(client.get(reverse("events:event", args=[event.pk])))


def test_a_card_says_so_at_once_and_its_report_fails(office, client, arbiter):
    league = season.drawn(arbiter)
    suspend(8, 8, key=101)
    suspend(9, 28, key=102)
    end(7, key=131)
    season.play(match := season.fixture(1, 4), "1-0", "1-0")
    client.force_login(season.captain(4))
    assert client.get(reverse("card", args=[match.pk])).context["doubts"] == [
        "Team 1, board 1: this player may not play on that day. "
        "The report will need the officer's exception.",
        "Team 4, board 1: the membership of this player has lapsed. "
        "The secretary of West Mill can renew it, or take the player in again.",
    ]
    failures = season.failures(make_report(SYSTEM, league, "activity"))
    assert [say(each.message) for each in failures] == ["Alder, Ada (101) may not play on these days."]
