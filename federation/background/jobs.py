"""Running each job in one process at a time.

A job is claimed with a conditional UPDATE, because SQLite ignores row locks. The lease only avoids wasted
work: a job must still be safe to run twice.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from uuid import uuid4

from django.db import DatabaseError, connection, transaction
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.background.mail import Letter, write
from federation.models import Job, User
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
    holder, now, finished = uuid4(), timezone.now(), threading.Event()
    by_wrong_clock = Q(leased_until__gt=latest_plausible_time() + (rest or LEASE))
    free = Job.objects.filter(Q(leased_until=None) | Q(leased_until__lt=now) | by_wrong_clock, key=key)
    if not free.update(holder=holder, leased_until=now + LEASE, starts=F("starts") + 1):
        return
    claimed = Job.objects.filter(key=key, holder=holder)
    if claimed.filter(starts__gt=RESTARTS_BEFORE_ALERT + 1).exists():
        _record_failure(
            key, claimed, "Its process was killed, again and again. The machine may be short of memory."
        )
    threading.Thread(target=_renew_lease, args=[claimed, finished], daemon=True).start()
    try:
        work()
    except Exception as error:
        log.exception("The job %s failed", key)
        _record_failure(key, claimed, repr(error))
        claimed.update(holder=None, leased_until=timezone.now() + rest if rest else None, starts=0)
    else:
        claimed.update(holder=None, leased_until=None, starts=0, error="", finished_at=timezone.now())
    finally:
        finished.set()


@transaction.atomic
def _record_failure(key: str, claimed: QuerySet[Job], cause: str) -> None:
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


def _renew_lease(claimed: QuerySet[Job], finished: threading.Event) -> None:
    while not finished.wait(RENEW_EVERY.total_seconds()):
        with suppress(DatabaseError):
            claimed.update(leased_until=timezone.now() + LEASE)
        connection.close()
