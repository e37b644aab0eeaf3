"""What the desk shows and warns of, and the mail around a report."""

import re
from datetime import date

import pytest

from federation.acts import SYSTEM
from federation.background.mail import remind
from federation.models import Mail
from ratings.runtime.reminders import open_reminders
from tests import cast
from tests.cast import FEBRUARY, GAMES, MARCH, approved, publish, register, submitted
from tests.pages import OpenForm, notices, texts_of
from tournaments.admission.verdicts import judge_report
from tournaments.events.acts import cancel_event
from tournaments.models import Event, Report
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import approve_report, return_report


def doubts(report):
    return {v.finding.check: v.outcome for v in judge_report(Preview(report)) if v.outcome != "passed"}


def mail_to(user):
    remind(dict(open_reminders()))
    return [mail.subject.split(": ")[1] for mail in Mail.objects.filter(to=user.email).order_by("pk")]


def test_reports_are_approved_together_only_if_all_are_clean(client, officer, event):
    clean = submitted(event)
    late = submitted(
        register(name="Late", first_day=date(2025, 2, 6), last_day=date(2025, 2, 8)), ids=(4, 3, 2, 1)
    )
    client.force_login(officer)
    desk = OpenForm(client, "/admin/", "/admin/events/reports/approve/")
    assert set(desk.fields) == {"csrfmiddlewaretoken", f"seen_{clean.pk}"}
    assert re.search(
        "Winter Open Clean North Tower.*Late Needs a look.*deadline: 18 February 2025",
        next(text for text in texts_of(desk.page, "section") if "Reports waiting" in text),
    )
    assert notices(desk.send(follow=True))[0] == "Tick the reports that you want to approve."
    desk.send(report=[clean.pk, late.pk])
    assert not Report.objects.approved().exists()
    desk.send(report=[clean.pk])
    assert list(Report.objects.approved()) == [clean]


def test_overdue_events_that_must_be_rated_come_first(client, officer, event, clock):
    mandatory = register(name="Championship", category="federation")
    for day, overdue in [(26, []), (27, [mandatory, event])]:
        clock(date(2025, 2, day))
        client.force_login(officer)
        assert list(dict(client.get("/admin/").context["overdue"])) == overdue


def test_the_same_games_under_another_name_fail_and_put_players_in_two_places(event):
    approved(event)
    assert doubts(submitted(register(name="Snow Cup"))) == {
        "already_reported": "failed",
        "two_places": "warning",
    }


def test_an_event_that_ended_before_the_opening_list_fails(office):
    old = register(first_day=date(2024, 12, 27), last_day=date(2024, 12, 29))
    assert doubts(submitted(old))["in_opening_list"] == "failed"


def test_a_large_gain_is_a_warning(office):
    games = [*GAMES, (4, 4, 1, "1-0"), (5, 4, 2, "1-0"), (6, 4, 3, "1-0"), (7, 4, 1, "1-0")]
    assert doubts(submitted(register(rounds=7), games=games))["large_gain"] == "warning"


def test_the_arbiter_hears_of_each_step(event, arbiter, clock):
    return_report(SYSTEM, submitted(event), "Round 2")
    approve_report(SYSTEM, submitted(event))
    clock(date(2025, 3, 5))
    publish(MARCH)
    assert mail_to(arbiter) == [
        "report received",
        "report returned",
        "report received",
        "report approved",
        "rated",
    ]


def test_a_reminder_is_dropped_once_it_no_longer_applies(arbiter, clock):
    event = register(arbiter, category="federation")
    for day, subjects in [(22, []), (23, ["report due"]), (26, ["report due"]), (27, ["report missing"])]:
        clock(date(2025, 2, day))
        assert mail_to(arbiter) == subjects
    cancel_event(SYSTEM, event)
    assert mail_to(arbiter) == []


@pytest.mark.parametrize("rulebook", ["fide-2014"])
@pytest.mark.parametrize(("category", "month"), [("continental", MARCH), ("ordinary", None)])
def test_an_official_event_has_a_later_closing_day(officer, clock, category, month):
    publish(FEBRUARY)
    clock(date(2025, 2, 28))
    report = submitted(register(category=category, first_day=date(2025, 2, 26), last_day=date(2025, 2, 28)))
    assert mail_to(officer) == (["reports are waiting"] if month else [])
    approve_report(SYSTEM, report)
    clock(MARCH)
    publish(MARCH)
    assert Report.objects.get().month == month


def test_the_entry_list_is_asked_for_on_the_eve(event, arbiter, clock):
    Event.objects.update(entry_list_on=None)
    for day, subjects in [(12, []), (13, ["entry list due"]), (15, [])]:
        clock(date(2025, 2, day))
        assert mail_to(arbiter) == subjects


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_a_long_event_is_reminded_before_each_closing_day(arbiter, clock):
    register(arbiter, last_day=date(2025, 6, 1), is_league=True)
    for day, subjects in [(22, []), (23, ["report due"]), (27, [])]:
        clock(date(2025, 2, day))
        assert mail_to(arbiter) == subjects


@pytest.mark.parametrize("rulebook", ["fide-2014"])
@pytest.mark.parametrize(("category", "is_chased"), [("international", True), ("declared_unrated", False)])
def test_an_event_declared_unrated_owes_no_report(category, is_chased, client, officer, arbiter, clock):
    event = cast.register(arbiter, category=category)
    clock(date(2025, 2, 24))
    client.force_login(officer)
    assert list(dict(client.get("/admin/").context["overdue"])) == ([event] if is_chased else [])
    assert mail_to(arbiter) == (["report missing", "FIDE needs the report"] if is_chased else [])
