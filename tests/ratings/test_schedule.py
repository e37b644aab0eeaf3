from datetime import UTC, date, datetime

import pytest

from federation.models import Job, Mail
from federation.office import change_list
from ratings.models import Edition
from ratings.release import hold_list
from ratings.schedule import do_what_is_due
from tests.cast import APRIL, FEBRUARY, JANUARY, MARCH, MAY, approved, publish, ratings, standard, submitted
from tournaments.review import approve_report


@pytest.fixture
def tick(officer, clock):
    """Runs the job twice at that moment, and returns the latest list."""

    def tick(moment):
        clock(moment)
        for _ in range(2):
            do_what_is_due()
            assert list(Job.objects.exclude(error="").values_list("error", flat=True)) == []
        return standard().latest_month

    return tick


@pytest.fixture
def running(office):
    publish(FEBRUARY)


def subjects():
    """Of the officer's mail."""
    return list(
        Mail.objects.filter(to__iexact="olga@example.org").order_by("pk").values_list("subject", flat=True)
    )


def test_the_draft_comes_after_the_closing_day_in_the_offices_time_zone(running, tick, event):
    approved(event)
    drafts = standard().periods.exclude(drafted_at=None)
    tick(datetime(2025, 2, 28, 22, 59, tzinfo=UTC))
    assert not drafts.exists()
    assert tick(datetime(2025, 2, 28, 23, 0, tzinfo=UTC)) == FEBRUARY
    assert drafts.get().draft["counts"] == {"gains": 2, "losses": 1, "first": 0, "returning": 0, "leaving": 0}
    assert subjects() == ["Standard list of March 2025: the draft is ready"]


def test_the_release_comes_at_local_midnight_with_reports_approved_after_the_draft(running, tick, event):
    report = submitted(event)
    assert tick(datetime(2025, 3, 4, 22, 59, tzinfo=UTC)) == FEBRUARY
    approve_report(None, report)
    assert tick(datetime(2025, 3, 4, 23, 0, tzinfo=UTC)) == MARCH
    assert ratings(Edition.objects.get(period__month=MARCH))[4] == 1612
    assert subjects() == ["Standard list of March 2025 released"]


def test_local_midnight_follows_summer_time(running, tick):
    assert tick(datetime(2025, 4, 4, 21, 59, tzinfo=UTC)) == MARCH
    assert tick(datetime(2025, 4, 4, 22, 0, tzinfo=UTC)) == APRIL


def test_nothing_is_released_before_the_officers_first_release(tick):
    assert tick(date(2025, 3, 20)) == JANUARY
    publish(FEBRUARY)
    assert tick(date(2025, 3, 20)) == MARCH


def test_a_list_on_hold_waits_until_the_hold_is_lifted(running, tick, officer):
    hold_list(officer, standard(), MARCH, True)
    assert tick(date(2025, 4, 10)) == FEBRUARY
    hold_list(officer, standard(), MARCH, False)
    assert tick(date(2025, 4, 10)) == APRIL


def test_a_list_released_by_hand_is_only_drafted(running, tick, officer):
    change_list(officer, standard(), "Standard", release_by_hand=True)
    assert tick(date(2025, 3, 10)) == FEBRUARY
    assert subjects() == ["Standard list of March 2025: the draft is ready"]


def test_after_downtime_each_missed_list_is_released_once(running, tick):
    tick(date(2025, 5, 6))
    months = Edition.objects.order_by("pk").values_list("period__month", flat=True)
    assert list(months) == [JANUARY, FEBRUARY, MARCH, APRIL, MAY]
    assert subjects() == [f"Standard list of {month} 2025 released" for month in ("March", "April", "May")]


def test_the_officer_is_reminded_once_before_closing_and_once_on_the_eve(
    running, tick, event, settings, mailoutbox
):
    settings.MAIL_SERVER = "set"
    submitted(event)
    sent = []
    for day in [date(2025, 2, 24), date(2025, 2, 25), date(2025, 3, 3), date(2025, 3, 4)]:
        tick(day)
        sent.append(sum("reports are waiting" in mail.subject for mail in mailoutbox))
    assert sent == [0, 1, 1, 2]


def test_an_unsent_reminder_is_dropped_once_the_report_is_decided(running, tick, event):
    report = submitted(event)
    tick(date(2025, 2, 26))
    assert subjects() == ["Standard list of March 2025: reports are waiting"]
    approve_report(None, report)
    tick(date(2025, 2, 26))
    assert subjects() == []


def test_a_release_and_its_mail_are_stored_together_or_not_at_all(running, tick, clock, monkeypatch):
    clock(date(2025, 3, 5))
    with monkeypatch.context() as crash:
        crash.setattr("federation.mail.write", lambda letter: 1 / 0)
        do_what_is_due()
    assert standard().latest_month == FEBRUARY
    assert tick(date(2025, 3, 5)) == MARCH
    assert subjects() == [f"The job “list {standard().pk}” failed", "Standard list of March 2025 released"]
