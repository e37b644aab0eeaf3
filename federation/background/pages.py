"""Long work on a page.

Work begins in the request, so small work needs no job. If it has not come to its store after two seconds, it
is dropped, and a job does it from the start. The view then ends with `InBackground`, which leads to the job's
page.
"""

import time

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from federation.acts import Actor, is_officer
from federation.background.acts import ask_for, jobs_for, jobs_of, may_cancel
from federation.background.jobs import is_alive
from federation.background.kinds import Values, Work
from federation.background.plans import change_counts
from federation.background.progress import Stopped, Watcher, watched_by
from federation.models import Job
from federation.web.pages import actor_of, typed_in

# Reading a larger file may take all of a request's time, with no step at which it could be stopped.
LARGEST_FILE_IN_REQUEST = 512 * 1024
SECONDS_BETWEEN_LOOKS = 3


class InBackground(Exception):
    def __init__(self, job: Job) -> None:
        self.job = job


class JobMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return redirect(address_of(error.job)) if isinstance(error, InBackground) else None


class _Deadline(Watcher):
    def __init__(self) -> None:
        super().__init__()
        self.end = time.monotonic() + settings.SECONDS_IN_REQUEST

    def check(self) -> None:
        if time.monotonic() >= self.end:
            raise Stopped


def address_of(job: Job) -> str:
    return reverse("desk_job" if job.page.startswith("/admin/") else "job", args=[job.key])


def perform(request: HttpRequest, work: Work, about: str = "") -> str:
    """Do an act that may take long, and return the address of the page that comes next."""
    if not work.file and (job := jobs_for(actor_of(request), work).unended().first()):
        raise InBackground(job)  # Another tab has asked for the same.
    if (outcome := in_request(actor_of(request), work)) is None:
        raise InBackground(start(request, work, about))
    return tell(request, outcome)


def computed(
    request: HttpRequest, work: Work, about: str = "", shown_at: str = "", *, afresh: bool = False
) -> Values:
    """Return what a page shows. A job leads back with `?job=`, to this page or to `shown_at`.

    Its result also has `job`, for computed.html, and what was `typed` into the page's form.
    With `afresh`, no earlier job's result is used.
    """
    for job in jobs_for(actor_of(request), work):
        if job.key == request.GET.get("job") and job.result and not afresh:
            is_outdated = job.result["change_count"] != sum(change_counts().values())
            return {**job.result, "job": {"at": job.asked_at, "is_outdated": is_outdated}, "typed": job.typed}
        if job.state not in Job.ENDED and not afresh:
            raise InBackground(job)
    if (outcome := in_request(actor_of(request), work)) is None:
        raise InBackground(start(request, work, about, shown_at))
    return outcome


def start(request: HttpRequest, work: Work, about: str = "", shown_at: str = "") -> Job:
    """Ask for a job at once, for work that is never small."""
    page = with_job(request.get_full_path(), None)
    details = {"about": about[:200], "page": page, "shown_at": shown_at or page, "typed": typed_in(request)}
    return ask_for(actor_of(request), work, **details)


def tell(request: HttpRequest, outcome: Values) -> str:
    if outcome["message"]:
        messages.success(request, outcome["message"])
    return str(outcome["address"])


def in_request(by: Actor, work: Work) -> Values | None:
    """Do the work now, or return None if it needs a job."""
    if work.bytes_to_read > LARGEST_FILE_IN_REQUEST:
        return None
    try:
        with watched_by(_Deadline()):
            outcome = work.run(by)
    except Stopped:
        return None
    assert isinstance(outcome, dict)
    return outcome


def with_job(address: str, job: Job | None) -> str:
    path, _mark, query = address.partition("?")
    kept = [each for each in query.split("&") if each and not each.startswith("job=")]
    return "?".join(filter(None, [path, "&".join(kept + ([f"job={job.key}"] if job else []))]))


def jobs_to_list(by: Actor) -> list[Job]:
    """An official's own latest jobs. The officer also sees what else is waiting or running."""
    others = Job.objects.asked_for().unended().defer("typed", "result").select_related("owner")
    return list(dict.fromkeys([*jobs_of(by)[:5], *(others.order_by("pk")[:20] if is_officer(by) else [])]))


def progress_page(request: HttpRequest, job: Job, status: int = 200) -> HttpResponse:
    has_file = job.state == Job.State.DONE and bool(job.file)
    context = {
        "title": _("Your file is ready") if has_file else _(job.title),
        "job": job,
        "address": address_of(job),
        "may_cancel": job.state == Job.State.OPEN and may_cancel(actor_of(request), job),
        "is_own": job.owner is not None and job.owner == request.user,
        "download": has_file and job.page,
        "is_stalled": job.is_waiting and not is_alive(),
    }
    response = render(request, "federation/background/job.html", context, status=status)
    if job.state not in Job.ENDED:
        response["Retry-After"] = str(SECONDS_BETWEEN_LOOKS)
        response["Refresh"] = f"{SECONDS_BETWEEN_LOOKS}; url={address_of(job)}"
    elif has_file:
        response["Refresh"] = f"1; url={job.page}"
    add_never_cache_headers(response)
    return response
