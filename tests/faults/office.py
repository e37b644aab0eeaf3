"""An office in real processes, and what a test can do to it and see of it."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
from celery import Celery
from django.core.files.base import ContentFile

from federation.rulebooks.terms import WHOLE
from tests.cast import PASSWORD, results
from tests.faults.gates import Gate
from tests.faults.story import LAST_MONTH, OFFICER, RATED, SENT, THIS_MONTH, UNREPORTED, days
from tests.faults.visitor import Visitor
from tests.services import find_free_port

AUDIT = 'INSERT INTO "federation_auditentry"'  # late in the transaction of every act

RELEASE = f"/admin/lists/1/{THIS_MONTH:%Y-%m}/release/"
LONG_AGO = "'2000-01-01 00:00:00'"

# The standard list from the top down, after none, one and two of the story's events.
# Worked out from FIDE's table.
AFTER = [
    [2000, 1900, 1700, 1600, 1500, 1400],
    [2002, 1901, 1679, 1608, 1500, 1400],
    [2003, 1901, 1661, 1615, 1500, 1400],
]
WITH_SENT_REPORT = [1965, 1911, 1663, 1643, 1500, 1400]


def release(officer):
    return officer.opened("/admin/lists/1/", RELEASE, confirmed="")


def approval(officer):
    return officer.opened(f"/admin/events/reports/{SENT}/", f"/admin/events/reports/{SENT}/approve/")


def withdrawal(officer):
    return officer.opened(f"/admin/corrections/withdraw/{RATED}/", reason="Never played")


def upload(officer):
    file = ContentFile(results(name="King Open", **days(LAST_MONTH, 18)), "results.trf")
    return officer.post(f"/admin/events/{UNREPORTED}/upload/", file=file, covers=WHOLE)


class Site:
    def __init__(self, command):
        self.command, self.env = command, command.env
        self.background = ThreadPoolExecutor()

    def _start(self, *arguments):
        return self.command.start("-m", "tests.faults.gates", *arguments, program="python")

    def start_worker(self):
        name = f"--hostname=worker{len(self.command.started)}"
        return self._start("celery", "-A", "federation", "worker", "--concurrency=1", name)

    def start_beat(self):
        return self._start("celery", "-A", "federation", "beat")

    def start_web(self):
        """Returns the officer, signed in, and a reader."""
        port = find_free_port()
        self.web = self._start("rating-office", "serve", "--port", port)
        self.web.wait_for_port(port)
        officer = Visitor(port)
        officer.sign_in(OFFICER, PASSWORD)
        return officer, Visitor(port)

    def tick(self):
        """One tick, as beat sends it."""
        with Celery(broker=self.env["CELERY_BROKER_URL"], set_as_current=False) as app:
            app.send_task("ratings.tasks.tick")

    def gate(self, sql):
        return Gate(self.command.folder, sql)

    def sql(self, statement):
        if url := self.env["DATABASE_URL"]:
            connection = psycopg.connect(url, autocommit=True)
        else:
            connection = sqlite3.connect(self.command.home / "office.sqlite3", 60, isolation_level=None)
        with closing(connection):
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def column(self, query):
        return [value for (value,) in self.sql(query)]

    def editions(self, month):
        return self.column(
            "SELECT number FROM ratings_edition e JOIN ratings_period p ON p.id = e.period_id "
            f"WHERE rating_list_id = 1 AND month = '{month}' ORDER BY number"
        )

    def times_recorded(self, act):
        return len(self.sql(f"SELECT id FROM federation_auditentry WHERE act = '{act}'"))

    def announcements(self):
        return self.column("""SELECT "to" FROM federation_mail WHERE subject LIKE '%released'""")

    def expire_leases(self):
        self.sql(f"UPDATE federation_job SET holder = NULL, leased_until = {LONG_AGO}")

    def finished(self, job):
        return self.column(
            f"SELECT finished_at FROM federation_job WHERE key = '{job}' AND finished_at IS NOT NULL"
        )

    def wait_for_job(self, worker, job, since):
        worker.wait_until(lambda: self.finished(job) != since, f"the job {job}")

    def meet(self, gate, second):
        """With somebody held at the gate in mid-transaction, let `second` run into them. Then both go on."""
        self.web.wait_until(lambda: gate.arrivals, "the first to reach the gate")
        if self.env["DATABASE_URL"]:
            blocked = "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
            answer = self.background.submit(second)
            self.web.wait_until(lambda: self.sql(blocked) or gate.arrivals > 1 or answer.done(), "the second")
        else:  # SQLite does not tell who waits, but every writer waits at BEGIN.
            begin = self.gate("BEGIN")
            answer = self.background.submit(second)
            self.web.wait_until(lambda: begin.arrivals or answer.done(), "the second")
            begin.open()
        gate.open()
        return answer.result()

    def at_once(self, first, second, stop_at=AUDIT):
        gate = self.gate(stop_at)
        answer = self.background.submit(first)
        self.web.wait_until(lambda: gate.arrivals or answer.done(), "the first to reach the gate")
        assert gate.arrivals, answer.result()
        other = self.meet(gate, second)
        return answer.result(), other

    def check_sound(self):
        assert self.sql("SELECT key, error FROM federation_job WHERE error <> ''") == []
        assert self.command("verify").stdout.startswith("No differences.")
