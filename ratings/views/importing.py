"""The officer's pages for importing: choose a file, look at the preview, confirm."""

from contextlib import suppress

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from federation.acts import Refusal
from federation.models import RatingList
from federation.web.forms import MonthField, contents
from federation.web.pages import bind, for_officers, user_of
from players.importing.questions import NEW
from players.importing.table_file import MAX_BYTES
from ratings import pending
from ratings.imported import SHOWN, Imported
from ratings.models import PendingImport


class RegisterForm(forms.Form):
    file = forms.FileField(
        label=_("Register"),
        help_text=_(
            "A CSV file or a workbook with headings such as id, FIDE id, surname, first name, sex, "
            "date of birth, club and rating, in English, German, Italian or Persian. Only a name is required."
        ),
    )
    rating_list = forms.ModelChoiceField(RatingList.objects.all(), label=_("Rating list"), empty_label=None)
    month = MonthField(label=_("Month of its ratings"))
    kind = forms.ChoiceField(
        label=_("This file is"),
        choices=[
            ("register", _("our players, with the ratings of the opening list")),
            ("earlier", _("a list from before the opening list, for start ratings only")),
        ],
        initial="register",
        widget=forms.RadioSelect,
    )
    replace = forms.BooleanField(
        label=_("Replace the whole list"),
        required=False,
        help_text=_(
            "Players who have no rating in this file lose theirs, and the opening list moves to this month. "
            "Without the tick, the file changes only its own rows."
        ),
    )


class NewcomersForm(forms.Form):
    file = forms.FileField(
        label=_("Games"),
        help_text=_(
            "A CSV file or a workbook with one game a row, under the headings id, date (or month, for the "
            "list that it came in), event, opponent's rating and score."
        ),
    )
    rating_list = forms.ModelChoiceField(RatingList.objects.all(), label=_("Rating list"), empty_label=None)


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
        except Refusal as refusal:
            faults = refusal.causes
    context = {"form": form, "title": title, "button": _("Preview"), "faults": faults}
    return render(request, "register/import.html", context)


def _preview(request: HttpRequest, file: PendingImport) -> HttpResponse:
    outcome = pending.preview_import(file)
    if isinstance(outcome, Imported):
        context = {"title": _("Preview of the import"), "pending": file, "imported": outcome}
        return render(request, "register/import_preview.html", context)
    asked = {"title": _("Who is who?"), "pending": file, "questions": outcome[:SHOWN], "count": len(outcome)}
    return render(request, "register/import_questions.html", asked)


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
    except Refusal as refusal:
        for cause in refusal.causes:
            messages.error(request, cause)
        with suppress(Refusal):
            return _preview(request, pending.waiting_import(by, pk))
        return redirect("import_register")
    return redirect("admin:index")
