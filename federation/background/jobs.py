"""Running each job in one process at a time.

A scheduled job has a fixed key, and the tick does it. Any other was asked for, and a runner does it.
A job is claimed with a conditional UPDATE, because SQLite ignores row locks. The lease only avoids wasted
work: a job must still be safe to run twice.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import uuid4

from django.db import DatabaseError, connection, transaction
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.background.mail import Letter, write
from federation.models import Job, User
from federation.models.work import JobQuerySet
from federation.office.current import latest_plausible_time
from federation.rulebooks.text import Message

# Short, so that a killed worker's job is soon taken over. A running worker renews its lease.
LEASE = timedelta(seconds=45)
RENEW_EVERY = timedelta(seconds=10)
RESTARTS_BEFORE_ALERT = 1
MAIL_JOB = "mail"
STALLED_AFTER = timedelta(minutes=15)
log = logging.getLogger(__name__)


def is_alive() -> bool:
    """Whether background jobs are running. Every tick runs the mail job, so this checks that one."""
    return Job.objects.filter(
        key=MAIL_JOB, finished_at__range=(timezone.now() - STALLED_AFTER, latest_plausible_time())
    ).exists()


def run_once(key: str, work: Callable[[], object], rest: timedelta | None = None) -> None:
    """Do the work, unless another process is doing it.

    A failure is recorded, and the next call tries again. Heavy work can ask for a `rest` before the retry.
    """
    Job.objects.get_or_create(key=key)
    if (claimed := claim(Job.objects.filter(key=key), rest or LEASE)) is None:
        return
    if claimed.filter(starts__gt=RESTARTS_BEFORE_ALERT + 1).exists():
        _record_failure(
            key, claimed, "Its process was killed, again and again. The machine may be short of memory."
        )
    try:
        with meanwhile(lambda: claimed.update(leased_until=end_of_lease()), RENEW_EVERY.total_seconds()):
            work()
    except Exception as error:
        log.exception("The job %s failed", key)
        _record_failure(key, claimed, repr(error))
        claimed.update(holder=None, leased_until=timezone.now() + rest if rest else None, starts=0)
    else:
        claimed.update(holder=None, leased_until=None, starts=0, error="", finished_at=timezone.now())


@transaction.atomic
def _record_failure(key: str, claimed: JobQuerySet, cause: str) -> None:
    """Record a failure, and mail the officers unless the previous run failed too.

    The cause may quote personal data, so it is shown on the desk and not mailed.
    """
    is_first = claimed.select_for_update().filter(error="").exists()
    claimed.update(error=cause[:2000])
    if is_first and (officers := User.objects.officers()):
        subject = Message(gettext_noop("The job “%(job)s” failed"), {"job": key})
        body = Message(
            gettext_noop("The office keeps trying by itself. The desk shows the cause until it works.")
        )
        write(Letter(officers, subject, body, reverse("admin:index")))


def end_of_lease() -> datetime:
    return timezone.now() + LEASE


def lease_is_free(longest: timedelta = LEASE) -> Q:
    by_wrong_clock = Q(leased_until__gt=latest_plausible_time() + longest)
    return Q(leased_until=None) | Q(leased_until__lt=timezone.now()) | by_wrong_clock


def claim(job: JobQuerySet, longest_lease: timedelta = LEASE) -> JobQuerySet | None:
    """Return a query that finds the job for as long as this claim holds, or None if somebody else has it."""
    holder, free = uuid4(), job.filter(lease_is_free(longest_lease))
    if not free.update(holder=holder, leased_until=end_of_lease(), starts=F("starts") + 1):
        return None
    return Job.objects.filter(holder=holder)


@contextmanager
def meanwhile(repeated: Callable[[], object], seconds: float) -> Iterator[None]:
    """Call a function at this interval, in another thread, while the block runs."""
    finished = threading.Event()

    def repeat() -> None:
        while not finished.wait(seconds):
            try:
                repeated()
            except DatabaseError:
                connection.close()
        connection.close()

    threading.Thread(target=repeat, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
