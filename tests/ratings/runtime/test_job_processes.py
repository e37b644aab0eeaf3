"""The monthly job in real processes, on the real calendar."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from functools import partial

import psycopg
import pytest

from federation.rulebooks.months import add_months
from tests.cast import REGISTER

# Under fide-2014 this month's list is due on every day of the month.
THIS_MONTH = datetime.now(UTC).date().replace(day=1)
MONTHS = [f"{add_months(THIS_MONTH, back):%Y-%m}" for back in (-3, -2, -1, 0)]


def fall_behind(run_office):
    """An office whose officer released a first list, and which has been down for two more."""
    (run_office.folder / "register.csv").write_text(REGISTER)
    run_office.env["RATING_OFFICE_TICK_SECONDS"] = "0.2"
    run_office(
        "init", "--name=Valley", "--list=standard:fide-2014", "--time-zone=UTC", "--officer=o@example.org"
    )
    run_office("import_players", "register.csv", "--list=standard", "--month", MONTHS[0])
    run_office("publish", "--list=standard", "--through", MONTHS[1])


def check_catches_up(process, connect):
    def column(query):
        with closing(connect()) as database:
            return [value for (value,) in database.execute(query).fetchall()]

    released = "SELECT month FROM ratings_edition e JOIN ratings_period p ON p.id = e.period_id ORDER BY e.id"
    finished = "SELECT finished_at FROM federation_job WHERE key LIKE 'list%'"
    process.wait_until(lambda: len(column(released)) >= len(MONTHS), "the missed lists")
    for _tick in range(2):
        seen = column(finished)
        process.wait_until(lambda seen=seen: column(finished) != seen, "another tick")
    assert [str(month)[:7] for month in column(released)][:4] == MONTHS
    assert column("SELECT DISTINCT number FROM ratings_edition") == [1]
    assert column("SELECT DISTINCT error FROM federation_job") == [""]
    letters = column("SELECT subject FROM federation_mail WHERE subject LIKE '%released'")
    assert len(letters) == len(column(released)) - 2


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_celery_worker_and_beat_release_the_missed_lists_once(request, redis_url, database):
    url = request.getfixturevalue("postgres_url") if database == "postgresql" else ""
    run_office = request.getfixturevalue("run_office")  # Last, so that it stops before its services.
    run_office.env |= {"CELERY_BROKER_URL": redis_url, "DATABASE_URL": url}
    fall_behind(run_office)
    worker = run_office.start("-A", "federation", "worker", "--concurrency=2", program="celery")
    run_office.start("-A", "federation", "beat", program="celery")
    file = run_office.home / "office.sqlite3"
    check_catches_up(worker, partial(psycopg.connect, url) if url else partial(sqlite3.connect, file))


def test_with_no_broker_serve_releases_the_missed_lists_once(run_office, free_port):
    fall_behind(run_office)
    server = run_office.start("serve", "--port", free_port)
    check_catches_up(server, partial(sqlite3.connect, run_office.home / "office.sqlite3"))
    server.stop()
    assert server.popen.returncode == 0
