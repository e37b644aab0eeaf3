"""Jobs that officials ask for, with an upload as the example. tests/faults runs them in real processes."""

from datetime import date

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from federation.acts import SYSTEM, VISITOR, ActError
from federation.background import acts, jobs, running
from federation.background.acts import ask_for, cancel_job
from federation.background.kinds import long_work, stored_work
from federation.background.progress import Stopped, Watcher, watched_by
from federation.background.running import next_job, run_waiting_jobs
from federation.models import Job, User
from ratings.privacy.acts.erasure import erase_player
from ratings.runtime.schedule import do_what_is_due
from tests import cast
from tests.pages import OpenForm, fields_of, notices
from tournaments import readers
from tournaments.matching.matcher import match_players
from tournaments.models import Report, Upload
from tournaments.reports import acts as report_acts


@long_work("Saving")
def echo(by, **given):
    return {"by": str(by)}


@pytest.fixture
def upload(client, arbiter, event):
    client.force_login(arbiter)

    def upload(data=None, **typed):
        form = OpenForm(client, reverse("events:upload", args=[event.pk]))
        return form.send(**typed or {"file": SimpleUploadedFile("results.trf", data or cast.results())})

    return upload


def the_job():
    return Job.objects.asked_for().get()


def before(monkeypatch, name, act):
    """Let something happen just before a function of the upload is called."""
    function = getattr(report_acts, name)

    def wrapped(*arguments, **named):
        monkeypatch.setattr(report_acts, name, function)
        act()
        return function(*arguments, **named)

    monkeypatch.setattr(report_acts, name, wrapped)


def test_small_work_needs_no_job(upload):
    assert upload().url == reverse("events:report", args=[Report.objects.get().pk])
    assert Job.objects.count() == 0


def test_a_large_file_is_not_even_begun_in_the_request(upload):
    answer = upload(cast.results() + cast.PADDING)
    assert (answer.url, Report.objects.count()) == (f"/jobs/{the_job().key}/", 0)
    run_waiting_jobs()
    assert Report.objects.get().games.count() == 6


def test_slow_work_goes_on_as_a_job_whose_page_leads_to_the_result(
    upload, slow, client, runners_started, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        address = upload().url
    page, file = client.get(address), the_job().file
    assert ("Waiting for its turn" in page.text, page["Refresh"], Report.objects.count()) == (
        True,
        f"3; url={address}",
        0,
    )
    assert (runners_started, default_storage.open(file).read()) == ([True], cast.results())
    assert f'<a href="{address}">Reading the results</a>' in client.get(reverse("events:mine")).text
    run_waiting_jobs()
    report = Report.objects.get()
    assert (client.get(address).url, report.games.count()) == (reverse("events:report", args=[report.pk]), 6)
    assert (report.upload.name, default_storage.exists(file)) == ("results.trf", False)


def test_the_page_shows_the_step_and_the_share(upload, slow, client, monkeypatch):
    address, seen = upload().url, []
    before(monkeypatch, "store_upload", lambda: seen.append(notices(client.get(address))))
    run_waiting_jobs()
    assert seen == [["Saving: 90%"]]


def test_a_refusal_gives_the_form_back_as_it_was_typed(upload, slow, client, event):
    address = upload(pasted="Not a table,\nat all").url
    run_waiting_jobs()
    page, [cause] = client.get(address), the_job().refusal
    assert (notices(page), "Refresh" in page) == ([f"{cause} Nothing was changed."], False)
    back = OpenForm(client, page, reverse("events:upload", args=[event.pk])).send(back_from_job=the_job().key)
    assert (notices(back), fields_of(back.text)["pasted"]) == ([cause], ["Not a table,\nat all"])
    assert (Job.objects.count(), Upload.objects.count()) == (1, 0)


def test_a_job_speaks_its_owners_language(upload, slow, client):
    client.cookies["django_language"] = "de"
    upload(b"Not a table")
    run_waiting_jobs()
    assert "Datei" in the_job().refusal[0]


@pytest.mark.parametrize("moment", [None, "match_players"])
def test_a_cancelled_job_changes_nothing(upload, slow, client, monkeypatch, moment):
    address = upload().url
    cancel = OpenForm(client, address).send
    before(monkeypatch, moment, cancel) if moment else cancel()
    run_waiting_jobs()
    assert (the_job().state, Report.objects.count(), Upload.objects.count()) == ("cancelled", 0, 0)
    file = the_job().file
    do_what_is_due()
    assert (default_storage.exists(file), "Back to the form" in client.get(address).text) == (False, True)


def test_it_is_too_late_to_cancel_a_job_that_has_stored(upload, slow, arbiter):
    upload()
    run_waiting_jobs()
    with pytest.raises(ActError, match="too late"):
        cancel_job(arbiter, the_job())


def test_only_its_owner_and_the_officer_see_or_cancel_a_job(upload, slow, other_arbiter, officer, client):
    address, other = upload(b"Rossi, Anna").url, Client()
    assert "/login/" in other.get(address).url
    other.force_login(other_arbiter)
    assert (other.get(address).status_code, other.post(address).status_code) == (403, 403)
    assert address not in other.get(reverse("events:mine")).text
    other.force_login(officer)
    assert address in other.get(reverse("desk")).text
    other.post(address)
    assert (the_job().state, "Back to the form" in other.get(address).text) == ("cancelled", False)


def test_a_job_has_only_the_rights_that_its_owner_has_by_then(upload, slow, arbiter):
    upload()
    User.objects.filter(pk=arbiter.pk).update(is_active=False)
    run_waiting_jobs()
    assert (the_job().refusal, Report.objects.count()) == (["You may not do that"], 0)
    ask_for(VISITOR, echo())
    run_waiting_jobs()
    assert Job.objects.latest("pk").result["by"] == str(VISITOR)


def test_the_tick_starts_a_runner_only_for_a_job_that_nobody_has(upload, slow, runners_started, clock):
    do_what_is_due()
    upload()
    jobs.claim(Job.objects.asked_for())
    do_what_is_due()
    assert runners_started == []
    clock(timezone.now() + jobs.LEASE * 2)
    do_what_is_due()
    assert runners_started == [True]


def kill():
    raise SystemExit


def test_a_job_that_is_killed_again_and_again_gives_up(upload, slow, monkeypatch, clock):
    upload()
    for _start in range(running.MOST_STARTS):
        before(monkeypatch, "audit", kill)
        with pytest.raises(SystemExit):
            run_waiting_jobs()
        clock(timezone.now() + jobs.LEASE * 2)
    run_waiting_jobs()
    assert ("interrupted again and again" in the_job().refusal[0], Report.objects.count()) == (True, 0)


def test_a_job_that_is_killed_after_its_store_is_not_done_twice(upload, slow, monkeypatch, clock, client):
    address = upload().url
    with monkeypatch.context() as patch:
        patch.setattr(running, "_end", lambda *_arguments, **_outcome: kill())
        with pytest.raises(SystemExit):
            run_waiting_jobs()
    clock(timezone.now() + jobs.LEASE * 2)
    run_waiting_jobs()
    assert (Report.objects.count(), notices(client.get(address))) == (1, ["This job is done."])


def fail(error):
    raise error


def test_a_fault_is_logged_and_a_busy_database_is_tried_again(upload, slow, monkeypatch, clock, caplog):
    upload()
    before(monkeypatch, "audit", lambda: fail(OperationalError("database is locked")))
    run_waiting_jobs()
    assert the_job().state == "open"
    clock(timezone.now() + jobs.LEASE * 2)
    before(monkeypatch, "audit", lambda: fail(KeyError("Aster, Alma")))
    run_waiting_jobs()
    assert the_job().refusal == [
        "This job failed, and has changed nothing (KeyError). Tell your administrator."
    ]
    assert (Report.objects.count(), caplog.messages[-1]) == (0, f"The job {the_job().kind} failed")


def test_a_player_who_is_erased_during_the_matching_is_not_put_into_the_draft(event, monkeypatch):
    matching, alma = report_acts.match_players, cast.player(1)

    def match_and_erase(entries, **options):
        found = matching(entries, **options)
        erase_player(SYSTEM, cast.player(1))
        return found

    monkeypatch.setattr(report_acts, "match_players", match_and_erase)
    assert cast.draft(event).participants.get(number=1).player != alma


def test_an_erasure_stops_the_jobs_and_deletes_their_files(upload, slow, django_capture_on_commit_callbacks):
    upload()
    file = the_job().file
    with django_capture_on_commit_callbacks(execute=True):
        erase_player(SYSTEM, cast.player(1))
    run_waiting_jobs()
    assert "data was erased meanwhile" in the_job().refusal[0]
    assert (default_storage.exists(file), Report.objects.count()) == (False, 0)


def test_officials_come_first_and_visitors_one_at_a_time(arbiter):
    first, second = (ask_for(VISITOR, echo(number=number)).pk for number in (1, 2))
    own = ask_for(arbiter, echo()).pk
    for expected in (own, first):
        assert next_job() == expected
        jobs.claim(Job.objects.filter(pk=expected))
    assert next_job() is None
    Job.objects.filter(pk=first).update(state="done")
    assert next_job() == second


def test_jobs_are_limited_in_number_and_forgotten_after_a_day(arbiter, clock):
    for _job in range(acts.MOST_UNENDED):
        ask_for(VISITOR, echo())
    with pytest.raises(ActError, match="Too many jobs"):
        ask_for(VISITOR, echo())
    ask_for(arbiter, echo())
    run_waiting_jobs()
    ask_for(VISITOR, echo())
    run_waiting_jobs()
    acts.forget_old_jobs()
    assert Job.objects.count() == acts.MOST_ENDED + 1
    clock(date(2025, 2, 22))
    acts.forget_old_jobs()
    assert Job.objects.count() == 0


def test_arguments_come_back_from_the_row_as_they_were(event):
    given = {
        "event": event,
        "day": cast.MARCH,
        "words": ["date", "x"],
        "of": {"player": cast.player(1), "k": None},
    }
    ask_for(SYSTEM, echo(**given))
    assert stored_work(the_job().kind, the_job().arguments, None).arguments == given


def test_a_row_takes_any_text(arbiter):
    ask_for(arbiter, echo(seen="a\0b"), typed={"\0": ["\\u0000"]})
    assert (the_job().arguments["seen"][1], the_job().typed) == ("a\ufffdb", {"\ufffd": ["\\u0000"]})


def test_matching_can_be_stopped_between_any_two_names(office):
    class AfterTwoNames(Watcher):
        def check(self):
            if self.percent >= 20:
                raise Stopped

    entries = [readers.Player(number, f"Stranger, Number {'x' * number}") for number in range(1, 5)]
    with pytest.raises(Stopped), watched_by(watcher := AfterTwoNames()):
        match_players(entries)
    assert watcher.percent == 20


def test_the_page_says_that_a_job_has_started_again(upload, slow, client, clock):
    address, seen = upload().url, []
    for _start in range(2):
        jobs.claim(Job.objects.asked_for())
        seen.append("has started again" in client.get(address).text)
        clock(timezone.now() + jobs.LEASE * 2)
    assert seen == [False, True]
