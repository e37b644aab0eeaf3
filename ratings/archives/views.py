"""The officer's pages for an archive: upload it, see it sorted, answer, and load."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, Count, Q, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.background.pages import address_of, perform, start
from federation.models import Job
from federation.web.forms import contents
from federation.web.ids import parse_id
from federation.web.pages import bind, confirmation_page, for_officers, form_page, refusal_in, user_of
from federation.web.shown import seen_in
from ratings.archives import jobs
from ratings.archives.acts import answering, keeping
from ratings.archives.acts.loading import confirm_sorting
from ratings.archives.details import DETAILS, days_in
from ratings.archives.forms import AnswersForm, UploadForm
from ratings.models import Archive, ArchiveFile, ArchiveName
from tournaments.models import Kind, Participant
from tournaments.reports.particulars import label_of

State = ArchiveFile.State
ROWS_PER_PAGE = 100  # This keeps the form under Django's limit on fields.
Row = ArchiveFile | ArchiveName


@for_officers
def archives(request: HttpRequest) -> HttpResponse:
    def act(form: UploadForm) -> str:
        file, rating_list = form.cleaned_data["file"], form.cleaned_data["rating_list"]
        keeping.files_in(file.name, contents(file, keeping.MAX_ZIP_BYTES))
        return address_of(
            start(request, jobs.upload(rating_list=rating_list, file=file, name=file.name), file.name)
        )

    waiting = Q(files__state__in=[State.UNSORTED, *ArchiveFile.READY, *ArchiveFile.WAITING])
    kept = Archive.objects.select_related("rating_list").annotate(
        total=Count("files"), waiting=Count("files", filter=waiting)
    )
    return form_page(
        request,
        bind(request, UploadForm),
        act,
        "ratings/archives/archives.html",
        title=_("Archives of results"),
        button=_("Upload and sort the files"),
        archives=kept.order_by("-pk"),
    )


@for_officers
def archive(request: HttpRequest, pk: int) -> HttpResponse:
    archive = get_object_or_404(Archive, pk=pk)
    if request.method == "POST":
        return _sort_or_load(request, archive)
    counts = Counter(archive.files.values_list("state", flat=True))
    states = [(state, counts[state]) for state in State if counts[state]]
    files = archive.files.select_related("copy_of", "event").defer("data", "matches", "copy_of__data")
    if (state := request.GET.get("state", "")) in counts:
        files = files.filter(state=state)
    in_order = Case(*(When(state=each, then=place) for place, each in enumerate(State)))
    page = Paginator(files.order_by(in_order, "name", "pk"), ROWS_PER_PAGE).get_page(request.GET.get("page"))
    open_names = archive.open_names_by_file()
    to_be_rated = archive.files.filter(state=State.RATED).only("archive", "details", "month")
    context = {
        "title": archive.name,
        "archive": archive,
        "shown": answering.shown(archive),
        "underway": _job_underway(archive),
        "states": states,
        "state": state if state in counts else "",
        "ready": sum(counts[each] for each in ArchiveFile.READY),
        "waiting": sum(counts[each] for each in ArchiveFile.WAITING),
        "unfinished": counts.total() > counts[State.LOADED],
        "missed": sum(bool(_missed_month(archive, file)) for file in to_be_rated),
        "new_members": _new_members(archive),
        "settled_names": archive.names.exclude(identity="").count(),
        "page": page,
        "rows": [_row_of(archive, file) | {"open_names": open_names[file.pk]} for file in page],
    }
    return render(request, "ratings/archives/archive.html", context)


def _sort_or_load(request: HttpRequest, archive: Archive) -> HttpResponse:
    causes: Sequence[str] = refusal_in(request)
    try:
        if not causes and "load" in request.POST:
            confirm_sorting(archive, seen_in(request))
            work = jobs.load(pk=archive.pk, seen=seen_in(request))
            return redirect(_job_underway(archive) or address_of(start(request, work, archive.name)))
        if not causes:
            return redirect(_sort(request, archive))
    except ActError as error:
        causes = error.causes
    for cause in causes:
        messages.error(request, cause)
    return redirect("archive", archive.pk)


def _sort(request: HttpRequest, archive: Archive) -> str:
    return perform(request, jobs.sort(pk=archive.pk), archive.name)


def _job_underway(archive: Archive) -> str:
    unended = Job.objects.unended().filter(kind__in=[jobs.sort.name, jobs.load.name]).defer("typed")
    own = jobs.sort(pk=archive.pk).stored_arguments["pk"]
    return next((address_of(job) for job in unended if job.arguments["pk"] == own), "")


def _new_members(archive: Archive) -> int:
    """How many the ready files would enrol."""
    ready = set(archive.files.filter(state=State.RATED).values_list("pk", flat=True))
    new = archive.names.filter(identity=Participant.Identity.NEW).values_list("lines", flat=True)
    return sum(any(file in ready for file, _number in lines) for lines in new)


def _row_of(archive: Archive, file: ArchiveFile) -> dict[str, Any]:
    days, kind = days_in(file.details), file.details.get("kind")
    return {
        "file": file,
        "days": days,
        "kind": Kind(kind).label if kind and "kind" not in file.needs else "",
        "needs": [label_of(name) for name in DETAILS if name in file.needs],
        "missed_month": _missed_month(archive, file),
    }


def _missed_month(archive: Archive, file: ArchiveFile) -> date | None:
    """The list that the event belonged to, if that is out already."""
    if file.month and (days := days_in(file.details)):
        own = archive.rating_list.rules.month_for(days[1])
        return own if own < file.month else None
    return None


@for_officers
def answers(request: HttpRequest, pk: int) -> HttpResponse:
    archive = get_object_or_404(Archive, pk=pk)
    waiting = archive.files.filter(state__in=ArchiveFile.WAITING).defer("data", "matches")
    # A file that waits only for names has no row: its questions are among the names.
    files = [file for file in waiting if file.needs or file.faults or file.failures]
    names = sorted(archive.names.filter(is_open=True), key=lambda name: not name.doubt)
    return _answers_page(request, archive, [*files, *names], _("Questions about the archive"), for_all=True)


@for_officers
def settled_names(request: HttpRequest, pk: int) -> HttpResponse:
    archive = get_object_or_404(Archive, pk=pk)
    names = archive.names.filter(Q(is_open=False) | ~Q(identity=""))
    return _answers_page(request, archive, list(names), _("Names that are settled"))


@for_officers
def file(request: HttpRequest, pk: int) -> HttpResponse:
    file = get_object_or_404(ArchiveFile.objects.defer("data"), pk=pk)
    if file.state == State.LOADED:
        messages.info(
            request, _("%(file)s has been loaded. Its event has its own page.") % {"file": file.name}
        )
        return redirect("archive", file.archive_id)
    names = [name for name in file.archive.names.all() if any(key == pk for key, _number in name.lines)]
    return _answers_page(request, file.archive, [file, *names], file.name, in_full=True)


def _answers_page(
    request: HttpRequest, archive: Archive, rows: list[Row], title: str, **options: bool
) -> HttpResponse:
    page = Paginator(rows, ROWS_PER_PAGE).get_page(request.GET.get("page"))

    def act(form: AnswersForm) -> str:
        given = form.file_answers, form.who, form.for_all
        answering.answer(user_of(request), archive.pk, *given, seen_in(request))
        if to := parse_id(request.POST.get("to_page")):
            messages.success(request, _("Your answers are saved."))
            return f"{request.path}?page={to}"
        return _sort(request, archive)

    return form_page(
        request,
        bind(request, AnswersForm, archive, page.object_list, **options),
        act,
        "ratings/archives/answers.html",
        title=title,
        about=archive.name,
        archive=archive,
        page=page,
        shown=answering.shown(archive),
        back=reverse("archive", args=[archive.pk]),
        **options,
    )


@for_officers
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    archive = get_object_or_404(Archive, pk=pk)
    return confirmation_page(
        request,
        lambda: keeping.delete_archive(user_of(request), pk),
        _("The archive is deleted."),
        reverse("archive", args=[pk]),
        reverse("archives"),
        title=_("Delete the archive"),
        about=archive.name,
        warning=_(
            "The files that are not loaded, and your answers, are deleted. The events that are loaded stay."
        ),
        button=_("Delete the archive"),
        destroys=True,
    )
