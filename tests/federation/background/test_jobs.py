import time
from datetime import date, timedelta

import pytest

from federation.background.jobs import run_once
from federation.models import Job

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_work_that_is_under_way_is_not_started_again():
    done = []
    run_once("list", lambda: (run_once("list", lambda: done.append("second")), done.append("first")))
    assert done == ["first"]


def test_a_failure_is_recorded_and_the_next_call_tries_again():
    run_once("list", lambda: 1 / 0)
    assert Job.objects.get().error == "ZeroDivisionError('division by zero')"
    run_once("list", lambda: None)
    assert Job.objects.get().error == ""


def test_the_lease_of_a_dead_process_runs_out(clock):
    done = []
    with pytest.raises(SystemExit):
        run_once("list", die)
    run_once("list", lambda: done.append("at once"))
    clock(date(2025, 2, 21))
    run_once("list", lambda: done.append("later"))
    assert done == ["later"]


def test_work_that_outlasts_its_lease_leaves_the_next_lease_alone(clock):
    def slow():
        clock(date(2025, 2, 21))
        with pytest.raises(SystemExit):
            run_once("list", die)

    run_once("list", slow)
    assert Job.objects.get().leased_until.date() == date(2025, 2, 21)


def die():
    raise SystemExit


def test_long_work_renews_its_lease(transactional_db, monkeypatch):
    monkeypatch.setattr("federation.background.jobs.RENEW_EVERY", timedelta(milliseconds=10))
    leases = set()

    def slow():
        for _ in range(1000):
            leases.add(Job.objects.get().leased_until)
            if len(leases) == 3:
                return
            time.sleep(0.01)

    run_once("list", slow)
    assert len(leases) == 3
    assert Job.objects.get().leased_until is None
