"""The officer's pages for importing: choose a file, look at the preview, confirm."""

from contextlib import suppress

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from federation.acts import ActError
from federation.web.forms import contents
from federation.web.pages import bind, for_officers, user_of
from players.importing.questions import NEW
from players.importing.table_file import MAX_BYTES
from ratings.importing.acts import pending
from ratings.importing.forms import NewcomersForm, RegisterForm
from ratings.importing.summary import ROWS_SHOWN_PER_GROUP, Imported
from ratings.models import PendingImport


@for_officers
def import_register(request: HttpRequest) -> HttpResponse:
    return _choose(request, bind(request, RegisterForm), str(_("Import the register")))


@for_officers
def import_newcomers(request: HttpRequest) -> HttpResponse:
    return _choose(request, bind(request, NewcomersForm), str(_("Import newcomers' games")))


def _choose(request: HttpRequest, form: forms.Form, title: str) -> HttpResponse:
    pending.forget_abandoned_imports()
    faults: tuple[str, ...] = ()
    if form.is_valid():
        given = form.cleaned_data
        file = PendingImport(
            by=user_of(request),
            kind=given.get("kind", "newcomers"),
            rating_list=given["rating_list"],
            month=given.get("month"),
            replace=given.get("replace", False),
            data=contents(given["file"], MAX_BYTES),
        )
        try:
            return _preview(request, file)
        except ActError as error:
            faults = error.causes
    context = {"form": form, "title": title, "button": _("Preview"), "faults": faults}
    return render(request, "ratings/importing/import.html", context)


def _preview(request: HttpRequest, file: PendingImport) -> HttpResponse:
    outcome = pending.preview_import(file)
    if isinstance(outcome, Imported):
        context = {"title": _("Preview of the import"), "pending": file, "imported": outcome}
        return render(request, "ratings/importing/import_preview.html", context)
    asked = {
        "title": _("Who is who?"),
        "pending": file,
        "questions": outcome[:ROWS_SHOWN_PER_GROUP],
        "count": len(outcome),
    }
    return render(request, "ratings/importing/import_questions.html", asked)


def _answers(request: HttpRequest) -> dict[str, str]:
    rest = request.POST.getlist("asked") if "rest_are_new" in request.POST else []
    given = {line: request.POST.get(f"line_{line}") for line in request.POST.getlist("asked")}
    return {line: answer or NEW for line, answer in given.items() if answer or line in rest}


@for_officers
@require_POST
def confirm(request: HttpRequest, pk: int) -> HttpResponse:
    by = user_of(request)
    pending.forget_abandoned_imports()
    if "discard" in request.POST:
        pending.discard_import(by)
        messages.info(request, _("Nothing was imported, and the file is deleted."))
        return redirect("import_register")
    try:
        if "asked" in request.POST:
            file = pending.waiting_import(by, pk)
            file.answers |= _answers(request)
            return _preview(request, file)
        messages.success(request, " ".join(pending.confirm_import(by, pk).lines))
    except ActError as error:
        for cause in error.causes:
            messages.error(request, cause)
        with suppress(ActError):
            return _preview(request, pending.waiting_import(by, pk))
        return redirect("import_register")
    return redirect("admin:index")
