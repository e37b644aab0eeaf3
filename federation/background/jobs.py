"""Claiming work. A conditional UPDATE does it, because SQLite ignores row locks.

A lease only saves doing work twice. The work itself must be safe if that happens.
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
from federation.office.current import future
from federation.rulebooks.text import Message

# Short, so that a killed worker's job is soon taken over. A living one renews it.
LEASE = timedelta(seconds=45)
RENEW_EVERY = timedelta(seconds=10)
RESTARTS_BEFORE_ALERT = 1
MAIL_JOB = "mail"
SILENT_TOO_LONG = timedelta(minutes=15)
log = logging.getLogger(__name__)


def is_alive() -> bool:
    """Every tick looks at the outbox, so that job is the pulse."""
    return Job.objects.filter(
        key=MAIL_JOB, finished_at__range=(timezone.now() - SILENT_TOO_LONG, future())
    ).exists()


def run_once(key: str, work: Callable[[], object], rest: timedelta | None = None) -> None:
    """Do the work unless another process is at it.

    A failure is recorded, and the next call tries again or, for heavy work, the first after a `rest`.
    """
    Job.objects.get_or_create(key=key)
    holder, now, over = uuid4(), timezone.now(), threading.Event()
    by_wrong_clock = Q(leased_until__gt=future() + (rest or LEASE))
    free = Job.objects.filter(Q(leased_until=None) | Q(leased_until__lt=now) | by_wrong_clock, key=key)
    if not free.update(holder=holder, leased_until=now + LEASE, starts=F("starts") + 1):
        return
    held = Job.objects.filter(key=key, holder=holder)
    if held.filter(starts__gt=RESTARTS_BEFORE_ALERT + 1).exists():
        _report(key, held, "Its process was killed, again and again. The machine may be short of memory.")
    threading.Thread(target=_renew, args=[held, over], daemon=True).start()
    try:
        work()
    except Exception as error:
        log.exception("The job %s failed", key)
        _report(key, held, repr(error))
        held.update(holder=None, leased_until=timezone.now() + rest if rest else None, starts=0)
    else:
        held.update(holder=None, leased_until=None, starts=0, error="", finished_at=timezone.now())
    finally:
        over.set()


@transaction.atomic
def _report(key: str, held: QuerySet[Job], cause: str) -> None:
    """Only the first failure in a row is mailed. The cause may quote a row, so it stays on the desk."""
    is_first = held.select_for_update().filter(error="").exists()
    held.update(error=cause[:2000])
    if is_first and (officers := User.objects.officers()):
        subject = Message(gettext_noop("The job “%(job)s” failed"), {"job": key})
        body = Message(
            gettext_noop("The office keeps trying by itself. The desk shows the cause until it works.")
        )
        write(Letter(officers, subject, body, reverse("admin:index")))


def _renew(held: QuerySet[Job], over: threading.Event) -> None:
    while not over.wait(RENEW_EVERY.total_seconds()):
        with suppress(DatabaseError):
            held.update(leased_until=timezone.now() + LEASE)
        connection.close()
