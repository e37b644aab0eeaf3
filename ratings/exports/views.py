"""Lists to download."""

import io
from dataclasses import replace
from itertools import islice
from typing import Any

from django.core.files.storage import default_storage
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from federation.acts import ActError, require
from federation.background.acts import jobs_for
from federation.background.pages import progress_page, start
from federation.models import Job, RatingList, User
from federation.office.current import today
from federation.storage.files import storage_errors
from federation.web.pages import actor_of, bind, download, for_officers, for_officials, user_of
from players.models import Club
from players.register.rights import own_club
from ratings.exports.formats import FORMATS, ListFile
from ratings.exports.forms import RegisterFileForm, SelectionForm
from ratings.exports.jobs import work_for
from ratings.exports.register import export_register, players_of
from ratings.exports.rows import Extract
from ratings.lists.editions import find_list
from ratings.lists.selection import Selection

MOST_IN_PDF = 3000
MOST_IN_WORKBOOK_AT_ONCE = 10_000
MOST_IN_DOWNLOAD = 50_000  # of the register


@require_safe
def list_file(request: HttpRequest, code: str, **address: Any) -> HttpResponseBase:
    kind = address["format"]
    if kind not in FORMATS:
        raise Http404
    rating_list = get_object_or_404(RatingList, code=code)
    try:
        listed = find_list(rating_list, address.get("month"), address.get("number"))
    except ActError as error:
        raise Http404 from error
    form = SelectionForm(request.GET)
    if not form.is_valid():
        causes = [f"{field.label}: {error}" for field in form for error in field.errors]
        return _notice(request, _("This file cannot be made"), causes, 400)
    selection = Selection(**form.cleaned_data)
    if "pk" in address:
        selection = replace(selection, club=get_object_or_404(Club, pk=address["pk"]))
    user = request.user
    runs_events = isinstance(user, User) and (user.is_arbiter or user.is_secretary or user.is_officer)
    extract = Extract(listed, selection, for_official=runs_events and bool(FORMATS[kind].for_pairing))
    return _answer(request, ListFile(kind, extract))


@require_safe
def all_lists_file(request: HttpRequest, **address: str) -> HttpResponseBase:
    if address["format"] not in ("csv", "xlsx"):
        raise Http404
    return _answer(request, ListFile(address["format"]))


@for_officers
def download_register(request: HttpRequest) -> HttpResponse:
    return _register_page(request, None, _("Download the register"))


@for_officials
def download_club(request: HttpRequest) -> HttpResponse:
    require((club := own_club(user_of(request))) is not None)
    return _register_page(request, club, _("Download the members"))


def _register_page(request: HttpRequest, club: Club | None, title: str) -> HttpResponse:
    form = bind(request, RegisterFileForm)
    if form.is_valid() and players_of(club)[MOST_IN_DOWNLOAD:].exists():
        form.add_error(
            None, _("This register is too large for a page. Ask your administrator for export_players.")
        )
    if form.is_valid():
        wanted, file = ListFile(form.cleaned_data["kind"]), io.BytesIO()
        wanted.write(export_register(user_of(request), form.cleaned_data["rating_list"], club), file)
        return download(
            f"register-{today()}{wanted.format.ending}", file.getvalue(), wanted.format.content_type
        )
    warning = _(
        "The file has dates of birth, e-mail addresses and players whose names are withheld. Keep it safe. "
        "Each download is recorded."
    )
    context = {
        "title": title,
        "about": club,
        "form": form,
        "warning": warning,
        "button": _("Download the file"),
    }
    return render(request, "federation/web/form.html", context)


def _answer(request: HttpRequest, wanted: ListFile) -> HttpResponseBase:
    response: HttpResponseBase
    content_type = wanted.format.content_type
    if wanted.format.stream:
        response = StreamingHttpResponse(wanted.format.stream(wanted.table()), content_type=content_type)
    elif wanted.kind != "pdf" and (job := _job_for(request, wanted)):
        if job.state != Job.State.DONE:
            return progress_page(request, job, 202)
        try:
            with storage_errors():
                response = FileResponse(default_storage.open(job.file), content_type=content_type)
        except ActError:  # Its cause would tell a visitor where the files are.
            return _notice(request, _("This file cannot be made"), [_("Try again in a few minutes.")], 503)
    else:
        most = MOST_IN_PDF if wanted.kind == "pdf" else MOST_IN_WORKBOOK_AT_ONCE
        try:
            headings, *lines = islice(wanted.table(), most + 2)
        except ActError as error:
            return _notice(request, _("This file cannot be made"), list(error.causes), 503)
        if len(lines) > most:
            return _too_long_to_print(request) if wanted.kind == "pdf" else _being_prepared(request, wanted)
        file = io.BytesIO()
        wanted.write(iter([headings, *lines]), file)
        response = HttpResponse(file.getvalue(), content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, wanted.name) or ""
    response["X-Robots-Tag"] = "noindex"  # Most members are children.
    add_never_cache_headers(response)  # A cached copy would still name a player who is withheld later.
    return response


def _too_long_to_print(request: HttpRequest) -> HttpResponse:
    advice = _(
        "A PDF holds up to %(most)s players. Go back and choose a club, an age class, a sex or a title, or "
        "download the whole list as a CSV or Excel file."
    )
    return _notice(request, _("This list is too long to print"), [advice % {"most": MOST_IN_PDF}], 400)


def _job_for(request: HttpRequest, wanted: ListFile) -> Job | None:
    """The job that is making this very file, or has made it."""
    jobs = jobs_for(actor_of(request), work_for(wanted))
    return jobs.unended().first() or jobs.filter(state=Job.State.DONE).exclude(file="").first()


def _being_prepared(request: HttpRequest, wanted: ListFile) -> HttpResponse:
    try:
        return progress_page(request, start(request, work_for(wanted), wanted.name), 202)
    except ActError as error:
        response = _notice(request, _("Your file is being prepared"), list(error.causes), 202)
        response["Refresh"] = response["Retry-After"] = "30"
        return response


def _notice(request: HttpRequest, title: str, paragraphs: list[str], status: int) -> HttpResponse:
    response = render(
        request, "ratings/exports/file.html", {"title": title, "paragraphs": paragraphs}, status=status
    )
    add_never_cache_headers(response)
    return response
