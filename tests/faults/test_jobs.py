"""An upload that is large enough to be a job, done by real runners."""

import os
import time
from pathlib import Path

import pytest
from django.core.files.base import ContentFile

from federation.rulebooks.terms import WHOLE
from tests.cast import PADDING, results
from tests.faults.office import AFTER, AUDIT
from tests.faults.story import LAST_MONTH, OFFICER, THIS_MONTH, UNREPORTED, days
from tests.faults.test_machines import MANY_PLAYERS
from tests.processes import PATIENCE

UPLOADS = "Report uploaded"


@pytest.fixture
def site(site):
    site.env["PYTHONPATH"] += os.pathsep + str(Path(__file__).with_name("in_runners"))
    site.uploads_before = site.times_recorded(UPLOADS)
    return site


def large_upload(officer):
    data = results(name="King Open", **days(LAST_MONTH, 18)) + PADDING
    answer = officer.post(
        f"/admin/events/{UNREPORTED}/upload/", file=ContentFile(data, "r.trf"), covers=WHOLE
    )
    assert answer.location.startswith("/admin/jobs/")
    return answer.location


def uploads(site):
    return site.times_recorded(UPLOADS) - site.uploads_before


def wait_for_draft(site, officer, job):
    report = site.web.wait_until(lambda: officer.get(job).location, "the job")
    assert ("King Open" in officer.get(report).text, uploads(site)) == (True, 1)
    site.check_sound()


@pytest.mark.parametrize("with_celery", [False, True])
def test_a_job_starts_at_once_with_no_tick(site, with_celery):
    site.env["RATING_OFFICE_TICK_SECONDS"] = "3600"
    if with_celery:
        site.start_worker()
    else:
        del site.env["CELERY_BROKER_URL"]
    officer, _reader = site.start_web()
    wait_for_draft(site, officer, large_upload(officer))


@pytest.mark.parametrize("engine", ["postgresql"])
def test_the_tick_starts_a_job_whose_message_was_lost(site, redis):
    officer, _reader = site.start_web()
    redis.stop()
    job = large_upload(officer)
    assert ("Waiting for its turn" in officer.get(job).text, uploads(site)) == (True, 0)
    redis.start()
    site.start_worker()
    site.tick()
    wait_for_draft(site, officer, job)


def test_a_long_job_holds_up_neither_the_release_nor_mail_and_can_be_cancelled(site, mail_server):
    mail_server.start()
    site.env.update(mail_server.env())
    gate, worker = site.gate('"players_player"."search_name"'), site.start_worker()  # It has one place.
    officer, reader = site.start_web()
    job = large_upload(officer)
    worker.wait_until(lambda: gate.arrivals, "the job")
    gate.let_others_pass()
    site.tick()
    worker.wait_until(
        lambda: any(to == OFFICER and "released" in about for to, about in mail_server.received)
    )
    assert (reader.reads(THIS_MONTH), "Cancel the job" in officer.get(job).text) == (AFTER[2], True)

    officer.post(job)
    gate.open()
    worker.wait_until(lambda: not runners_of(worker), "the runner's end")
    assert ("Nothing was changed" in officer.get(job).text, uploads(site)) == (True, 0)


@pytest.mark.parametrize("engine", ["sqlite"])
def test_serve_recomputes_a_large_list_in_a_runner(site):
    del site.env["CELERY_BROKER_URL"]
    site.command("shell", "-c", MANY_PLAYERS)
    gate = site.gate('UPDATE "ratings_run" SET "verified_at"')
    site.start_web()
    site.web.wait_until(lambda: gate.arrivals, "the check")
    assert runners_of(site.web) != []
    gate.open()
    unchecked = (
        "SELECT r.id FROM ratings_run r JOIN ratings_period ON run_id = r.id WHERE verified_at IS NULL"
    )
    site.web.wait_until(lambda: not site.sql(unchecked), "every list's check")
    site.check_sound()


def runners_of(process):
    """The living runners in its process group."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            is_runner = b"background.runner" in (folder / "cmdline").read_bytes()
            found += [folder.name] if is_runner and os.getpgid(int(folder.name)) == process.popen.pid else []
        except OSError:
            continue
    return found


def test_a_job_that_dies_in_its_store_changes_nothing_and_is_done_once_later(site):
    del site.env["CELERY_BROKER_URL"]
    officer, reader = site.start_web()
    site.web.wait_until(lambda: reader.reads(THIS_MONTH), "the release")
    gate, job = site.gate(AUDIT), large_upload(officer)
    first = site.web
    first.wait_until(lambda: gate.arrivals, "the store")
    assert runners_of(first) != []
    first.popen.kill()  # `serve` alone. Its runner must end with it.
    first.popen.wait()
    for _look in range(10 * PATIENCE):
        if not runners_of(first):
            break
        time.sleep(0.1)
    assert runners_of(first) == []
    gate.open()
    assert uploads(site) == 0

    site.expire_leases()
    officer, _reader = site.start_web()
    wait_for_draft(site, officer, job)
