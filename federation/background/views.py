"""A job's page."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from federation.acts import is_officer, require
from federation.background.acts import cancel_job
from federation.background.pages import progress_page, tell, with_job
from federation.models import Job
from federation.web.pages import actor_of, press


def job(request: HttpRequest, key: str) -> HttpResponse:
    by, job = actor_of(request), get_object_or_404(Job.objects.asked_for().defer("typed"), key=key)
    if job.owner and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    is_theirs = job.owner in (None, by)
    require(is_theirs or is_officer(by))
    if request.method == "POST":
        return press(request, lambda: cancel_job(by, job), _("The job is cancelled."), request.path)
    if job.state == Job.State.DONE and is_theirs:
        if job.result and "address" in job.result:
            return redirect(tell(request, job.result))
        if job.result:
            return redirect(with_job(job.shown_at, job))
    return progress_page(request, job)
