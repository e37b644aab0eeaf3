"""Doing the jobs that were asked for."""

import logging
import time
from contextlib import nullcontext
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import OperationalError
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from federation.acts import VISITOR, ActError
from federation.background import jobs
from federation.background.acts import kept_file
from federation.background.kinds import Outcome, storable, stored_work
from federation.background.plans import change_counts
from federation.background.progress import Stopped, Watcher, watched_by
from federation.background.starting import start_runner
from federation.models import Job
from federation.models.work import JobQuerySet
from federation.office.current import the_office

State = Job.State
MOST_STARTS = 3
SECONDS_BETWEEN_REPORTS = 1
log = logging.getLogger(__name__)


def next_job() -> int | None:
    """Officials' jobs come first. Visitors' jobs run one at a time, so that they cannot take every runner."""
    unended = Job.objects.asked_for().unended()
    waiting = unended.filter(jobs.lease_is_free())
    if unended.filter(owner=None).exclude(jobs.lease_is_free()).exists():
        waiting = waiting.exclude(owner=None)
    keys = waiting.order_by("pk").values_list("pk", flat=True)
    return keys.exclude(owner=None).first() or keys.first()


def start_waiting_jobs() -> None:
    """For the tick: a job's message may have been lost, or its runner killed."""
    if next_job():
        start_runner()


def run_waiting_jobs() -> None:
    while key := next_job():
        if (claimed := jobs.claim(Job.objects.unended().filter(pk=key))) is not None:
            run_claimed(claimed)


class JobWatcher(Watcher):
    """Keeps a job's row up to date from a second thread, since the work may compute for long."""

    def __init__(self, claimed: JobQuerySet, key: int) -> None:
        super().__init__()
        self.claimed, self.key, self.is_lost = claimed, key, False
        self.reported, self.reported_at = ("", 0), time.monotonic()

    def report(self) -> None:
        now = (self.step, self.percent)
        if now != self.reported or time.monotonic() - self.reported_at > jobs.RENEW_EVERY.total_seconds():
            self.claimed.update(step=self.step, percent=self.percent, leased_until=jobs.end_of_lease())
            self.reported, self.reported_at = now, time.monotonic()
        row = Job.objects.filter(pk=self.key)
        self.is_lost = row.exclude(pk__in=self.claimed.unended()).exists()

    def check(self) -> None:
        if self.is_lost:
            raise Stopped

    def before_store(self) -> None:
        self.report()
        self.check()

    def before_step_commit(self) -> None:
        still_open = self.claimed.filter(state=State.OPEN)
        if not still_open.update(result={"has_stored_steps": True}, leased_until=jobs.end_of_lease()):
            raise Stopped

    def before_commit(self) -> None:
        still_open = self.claimed.filter(state=State.OPEN)
        if not still_open.update(state=State.STORED, leased_until=jobs.end_of_lease()):
            raise Stopped


def run_claimed(claimed: JobQuerySet) -> None:
    if (job := claimed.first()) is None:
        return
    watcher = JobWatcher(claimed, job.pk)
    with translation.override(job.language), timezone.override(the_office().time_zone):
        try:
            with jobs.meanwhile(watcher.report, SECONDS_BETWEEN_REPORTS):
                outcome = _work(job, watcher)
                if isinstance(outcome, File):
                    with outcome, kept_file(outcome) as file:
                        _end(job, claimed, State.DONE, file)
                else:
                    _end(job, claimed, State.DONE, result=outcome)
        except Stopped:
            return
        except OperationalError:
            # The database is busy or away. When the lease has run out, the job starts again.
            log.exception("The job %s was interrupted", job.kind)
        except Exception as error:
            if claimed.filter(state=State.STORED).exists():
                log.exception("The job %s failed after its store", job.kind)
                _end(job, claimed, State.DONE)
            else:
                _end(job, claimed, State.REFUSED, refusal=_causes(job, error))


def _work(job: Job, watcher: JobWatcher) -> Outcome:
    if job.state == State.STORED:  # Its runner was killed between the store and the last word.
        return {}
    if job.starts > MOST_STARTS and job.result:
        raise ActError(_("This job was interrupted again and again. Tell your administrator."))
    if job.starts > MOST_STARTS:
        text = _(
            "This job was interrupted again and again, and has changed nothing. "
            "The machine may be short of memory. Tell your administrator."
        )
        raise ActError(text)
    if job.file and not default_storage.exists(job.file):
        raise ActError(_("The uploaded file is gone. Site and worker must share the office's storage."))
    with default_storage.open(job.file) if job.file else nullcontext() as file:
        work = stored_work(job.kind, job.arguments, file)
        counts = change_counts()
        with watched_by(watcher):
            outcome = work.run(job.owner or VISITOR)
    return outcome | {"change_count": sum(counts.values())} if isinstance(outcome, dict) else outcome


def _causes(job: Job, error: Exception) -> list[str]:
    if isinstance(error, ActError):
        return list(map(str, error.causes))
    if isinstance(error, PermissionDenied):
        return [_("You may not do that")]
    log.error("The job %s failed", job.kind, exc_info=error)
    if isinstance(error, ObjectDoesNotExist):
        return [_("Something that this job needs has been deleted meanwhile.")]
    text = _("This job failed, and has changed nothing (%(error)s). Tell your administrator.")
    if Job.objects.filter(pk=job.pk, result__isnull=False).exists():
        text = _("This job failed (%(error)s). Tell your administrator.")
    return [text % {"error": type(error).__name__}]


def _end(job: Job, claimed: JobQuerySet, state: str, file: str = "", **outcome: Any) -> None:
    """`file` is the one that the job has made. The one that it was given is deleted."""
    ended = {"state": state, "file": file, "finished_at": timezone.now(), "holder": None, **storable(outcome)}
    if not claimed.unended().update(**ended):
        if file:
            raise Stopped
    elif job.file:
        default_storage.delete(job.file)
