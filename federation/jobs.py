"""Claiming work. A conditional UPDATE does it, because SQLite ignores row locks."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from federation.models import Job

LEASE = timedelta(minutes=10)
log = logging.getLogger(__name__)


def run_once(key: str, work: Callable[[], object]) -> None:
    """Do the work unless another process is at it. A failure is recorded, and the next call tries again."""
    Job.objects.get_or_create(key=key)
    job, now = Job.objects.filter(key=key), timezone.now()
    if not job.filter(Q(leased_until=None) | Q(leased_until__lt=now)).update(leased_until=now + LEASE):
        return
    job = job.filter(leased_until=now + LEASE)  # Work that outlasts its lease must not end another's.
    try:
        work()
    except Exception as error:
        log.exception("The job %s failed", key)
        job.update(leased_until=None, error=repr(error)[:2000])
    else:
        job.update(leased_until=None, error="", finished_at=timezone.now())
