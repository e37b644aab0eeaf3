"""Asking for a job, cancelling it, and forgetting it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from secrets import token_urlsafe
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from federation.acts import ActError, Actor, Busy, account_of, is_officer, require
from federation.background.kinds import Work, storable
from federation.background.starting import start_soon
from federation.models.work import Job, JobQuerySet
from federation.office.current import latest_plausible_time
from federation.storage.files import names_in

State = Job.State
FOLDER = "jobs"
KEPT_FOR = timedelta(days=1)
MOST_UNENDED = MOST_ENDED = 20  # for each official, and for all visitors together


def jobs_of(by: Actor) -> JobQuerySet:
    """All visitors share theirs."""
    return Job.objects.asked_for().filter(owner=account_of(by)).defer("typed", "result").order_by("-pk")


def jobs_for(by: Actor, work: Work) -> JobQuerySet:
    return jobs_of(by).filter(kind=work.kind.name, arguments=work.stored_arguments)


def may_cancel(by: Actor, job: Job) -> bool:
    return is_officer(by) or (job.owner is not None and job.owner == by)


def ask_for(by: Actor, work: Work, **details: Any) -> Job:
    """Add a job, and have it started. `details` are further fields of its row."""
    if jobs_of(by).unended().count() >= MOST_UNENDED:
        raise Busy(_("Too many jobs are waiting. Try again in a few minutes."))
    with kept_file(work.file) as file:
        job = Job.objects.create(
            key=token_urlsafe(16),
            kind=work.kind.name,
            title=work.kind.title,
            owner=account_of(by),
            arguments=work.stored_arguments,
            file=file,
            language=get_language() or "",
            **storable(details),
        )
    transaction.on_commit(start_soon)
    return job


@contextmanager
def kept_file(file: "File[bytes] | None") -> Iterator[str]:
    """Put the file where every machine finds it, and yield its name. If the block fails, delete it again."""
    if file is None:
        yield ""
        return
    file.seek(0)
    try:
        name = default_storage.save(f"{FOLDER}/{token_urlsafe(16)}", file)
    except Exception as error:  # S3's client has several families of errors.
        cause = getattr(error, "strerror", "") or type(error).__name__
        raise ActError(_("The file could not be stored: %(error)s") % {"error": cause}) from error
    try:
        yield name
    except BaseException:
        default_storage.delete(name)
        raise


def cancel_job(by: Actor, job: Job) -> None:
    """A job looks at its row before it commits, so a cancelled one changes nothing."""
    require(may_cancel(by, job))
    open_job = Job.objects.filter(pk=job.pk, state=State.OPEN)
    if not open_job.update(state=State.CANCELLED, finished_at=timezone.now()):
        raise ActError(_("It is too late to cancel this job."))


def forget_old_jobs() -> None:
    """Delete ended jobs, whose files and results hold personal data."""
    ended = Job.objects.asked_for().filter(state__in=Job.ENDED)
    is_old = Q(finished_at__lt=timezone.now() - KEPT_FOR) | Q(finished_at__gt=latest_plausible_time())
    old = list(ended.filter(is_old).values_list("pk", flat=True))
    for owner in set(ended.values_list("owner", flat=True)):
        old += ended.filter(owner=owner).order_by("-pk").values_list("pk", flat=True)[MOST_ENDED:]
    unused = ended.filter(Q(pk__in=old) | ~Q(state=State.DONE)).exclude(file="")
    for key, name in list(unused.values_list("pk", "file")):
        default_storage.delete(name)
        Job.objects.filter(pk=key).update(file="")
    if old:
        Job.objects.filter(pk__in=old).delete()
    _delete_files_without_job(before=timedelta(hours=1))


def forget_all_jobs() -> None:
    """For an erasure: any job may name the player. Those that have not ended are stopped."""
    jobs = Job.objects.asked_for()
    jobs.exclude(state=State.OPEN).delete()
    stopped = [_("This job was stopped, because a player's data was erased meanwhile. Start it again.")]
    blank = {"arguments": {}, "typed": {}, "file": "", "about": ""}
    jobs.update(state=State.REFUSED, refusal=stopped, finished_at=timezone.now(), **blank)
    transaction.on_commit(_delete_files_without_job, robust=True)


def _delete_files_without_job(before: timedelta = timedelta()) -> None:
    """A file is stored just before its row, so a young one may be about to get its job."""
    stored = {f"{FOLDER}/{name}" for name in names_in(FOLDER)}
    for name in stored - set(Job.objects.values_list("file", flat=True)):
        if not before or default_storage.get_modified_time(name) < timezone.now() - before:
            default_storage.delete(name)
