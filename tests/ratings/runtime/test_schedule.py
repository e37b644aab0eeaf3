from datetime import UTC, date, datetime

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.background.jobs import is_alive
from federation.backups.automatic import last_backup
from federation.models import Job, Mail
from federation.office.acts import change_list
from ratings.corrections.acts.corrections import rate_in_own_month
from ratings.models import Edition
from ratings.release.acts import hold_list, take_back_releases
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from ratings.runtime.schedule import do_what_is_due
from tests.cast import APRIL, FEBRUARY, JANUARY, MARCH, MAY, approved, publish, ratings, standard, submitted
from tests.pages import OpenForm
from tests.ratings.pages import rows
from tournaments.by_hand.acts import reopen_report
from tournaments.reports.drafts import discard_draft
from tournaments.review.acts.reports import approve_report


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
    """The subjects of the officer's mail, oldest first."""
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
    approve_report(SYSTEM, report)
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
    tick(date(2025, 5, 4))
    months = Edition.objects.order_by("pk").values_list("period__month", flat=True)
    assert list(months) == [JANUARY, FEBRUARY, MARCH, APRIL]
    assert subjects()[:2] == [f"Standard list of {month} 2025 released" for month in ("March", "April")]


@pytest.mark.parametrize(("day", "due"), [(date(2025, 5, 5), 3), (date(2026, 2, 20), 12)])
def test_with_three_months_due_the_job_releases_none_and_asks(running, tick, day, due, client, officer):
    assert tick(day) == FEBRUARY
    assert subjects() == [f"Standard: {due} lists are due at once"]
    client.force_login(officer)
    assert f"{due} lists are due at once, so the office releases none" in client.get("/admin/").text

    assert tick(date(2025, 3, 5)) == MARCH  # The clock is put right.
    assert subjects() == ["Standard list of March 2025 released"]


def test_the_job_goes_on_once_the_officer_has_released_the_oldest(running, tick):
    tick(date(2025, 5, 5))
    publish(MARCH)
    assert tick(date(2025, 5, 5)) == MAY


def test_releases_dated_in_the_future_are_taken_back_and_kept(running, tick, event, client, officer):
    approved(event)
    assert tick(date(2025, 4, 6)) == APRIL
    tick(date(2025, 2, 21))
    client.force_login(officer)
    assert "Standard, March 2025 is dated 6 April 2025, which is in the future" in client.get("/admin/").text
    OpenForm(client, reverse("take_back", args=[standard().pk])).send(clock_is_right="on")

    assert (standard().latest_month, verify(standard()), subjects()) == (FEBRUARY, [], [])
    assert [edition.entries.count() for edition in Edition.with_withdrawn.exclude(withdrawn_at=None)] == [
        6,
        6,
    ]
    pages = [
        "/lists/standard/2025-03/",
        "/lists/standard/2025-03/1/",
        "/api/v1/lists/standard/2025-03",
        "/players/4/standard/2025-03/",
    ]
    assert {client.get(page).status_code for page in pages} == {404}
    why = "Withdrawn, because it was released while the office's clock was wrong."
    assert rows(client.get("/releases/"))[:3] == [
        f"21 February 2025 Standard, April 2025, edition 1 {why}",
        f"21 February 2025 Standard, March 2025, edition 1 {why}",
        "20 February 2025 Standard, February 2025, edition 1",
    ]

    assert tick(date(2025, 3, 5)) == MARCH
    march = Edition.objects.get(period__month=MARCH)
    assert (march.number, ratings(march)[4], verify(standard())) == (2, 1612, [])
    with pytest.raises(ActError, match="No release of this list is dated in the future"):
        take_back_releases(officer, standard())


def test_a_correction_leaves_a_release_dated_in_the_future_to_be_taken_back(running, tick, event, officer):
    report = submitted(event)
    tick(date(2025, 3, 6))
    tick(date(2025, 2, 21))
    approve_report(officer, report)
    rate_in_own_month(officer, report, "It came in time")
    apply_corrections(officer)
    take_back_releases(officer, standard())
    assert (standard().latest_month, Edition.with_withdrawn.exclude(withdrawn_at=None).count()) == (
        FEBRUARY,
        2,
    )

    assert tick(date(2025, 3, 5)) == MARCH
    assert (ratings(Edition.objects.get(period__month=MARCH))[4], verify(standard())) == (1612, [])


def test_timestamps_in_the_future_neither_block_a_job_nor_count_as_a_recent_run(
    running, tick, clock, settings, tmp_path
):
    settings.HOME = settings.MEDIA_ROOT = tmp_path
    folder = tmp_path / "backups"
    folder.mkdir()
    past = ["daily_2025-02-10T120000Z.zip", "upgrade-9_2025-02-09T120000Z.zip"]
    for name in (*past, *(f"daily_2026-02-{day:02}T120000Z.zip" for day in range(1, 15))):
        (folder / name).touch()
    ahead = datetime(2026, 2, 20, tzinfo=UTC)
    Job.objects.bulk_create(
        [Job(key="mail", finished_at=ahead), Job(key="backup", leased_until=ahead, error="Full")]
    )
    assert (is_alive(), last_backup().is_old) == (False, True)

    tick(date(2025, 2, 20))
    assert (is_alive(), last_backup().is_old) == (True, False)
    assert [(folder / name).exists() for name in past] == [True, True]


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
    approve_report(SYSTEM, report)
    tick(date(2025, 2, 26))
    assert subjects() == []


def test_the_officer_is_reminded_of_an_unsent_correction_until_it_is_gone(running, tick, event):
    draft = reopen_report(SYSTEM, approved(event))
    tick(date(2025, 2, 24))
    assert subjects() == []
    for day in (date(2025, 2, 25), date(2025, 3, 4)):
        tick(day)
        assert subjects().count("Standard list of March 2025: a correction is unfinished") == 1
    discard_draft(SYSTEM, draft)
    tick(date(2025, 3, 4))
    assert subjects() == ["Standard list of March 2025: the draft is ready"]


def test_a_release_and_its_mail_are_stored_together_or_not_at_all(running, tick, clock, monkeypatch):
    clock(date(2025, 3, 5))
    with monkeypatch.context() as crash:
        crash.setattr("federation.background.mail.write", lambda letter: 1 / 0)
        do_what_is_due()
    assert standard().latest_month == FEBRUARY
    assert tick(date(2025, 3, 5)) == MARCH
    assert subjects() == [f"The job “list {standard().pk}” failed", "Standard list of March 2025 released"]
