"""The officer's pages for importing: choose a file, look at the preview, confirm."""

from collections.abc import Callable, Sequence

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from federation.acts import ActError
from federation.background.pages import computed, perform
from federation.models import RatingList
from federation.office.current import today
from federation.web.forms import contents
from federation.web.pages import bind, for_officers, form_page, refusal_in, user_of
from federation.web.shown import seen_in
from players.importing.table_file import MAX_BYTES
from ratings.importing import jobs
from ratings.importing.acts import empty_list, pending
from ratings.importing.forms import ClubsForm, EmptyListForm, NewcomersForm, OfficialsForm, RegisterForm
from ratings.importing.given_month import month_named
from ratings.models import PendingImport

FIRST_PAGES = {
    "newcomers": "import_newcomers",
    "history": "import_history",
    "clubs": "import_clubs",
    "officials": "import_officials",
}


@for_officers
def import_register(request: HttpRequest) -> HttpResponse:
    form = bind(request, RegisterForm)
    return choose_file(request, form, str(_("Import the register")), "register", _contents_of(form))


@for_officers
def import_newcomers(request: HttpRequest) -> HttpResponse:
    form = bind(request, NewcomersForm)
    return choose_file(request, form, str(_("Import newcomers' games")), "newcomers", _contents_of(form))


@for_officers
def import_clubs(request: HttpRequest) -> HttpResponse:
    form = bind(request, ClubsForm)
    return choose_file(request, form, str(_("Import clubs")), "clubs", _contents_of(form))


@for_officers
def import_officials(request: HttpRequest) -> HttpResponse:
    form = bind(request, OfficialsForm)
    return choose_file(request, form, str(_("Import officials")), "officials", _contents_of(form))


def _contents_of(form: forms.Form) -> Callable[[], bytes]:
    return lambda: contents(form.cleaned_data["file"], MAX_BYTES)


def choose_file(
    request: HttpRequest, form: forms.Form, title: str, kind: str, data: Callable[[], bytes]
) -> HttpResponse:
    """The first page of an import. The form may name another `kind`."""
    faults: Sequence[str] = refusal_in(request)
    if form.is_valid():
        given = form.cleaned_data
        try:
            file = PendingImport(
                by=user_of(request),
                kind=given.get("kind", kind),
                rating_list=given.get("rating_list"),
                month=given.get("month"),
                named_month=month_named(given["file"].name) if "month" in given else None,
                replace=given.get("replace", False),
                data=data(),
            )
            pending.keep_file(file)
            return _preview(request, file)
        except ActError as error:
            faults = error.causes
    context = {"form": form, "title": title, "button": _("Preview the import"), "faults": faults}
    return render(request, "ratings/importing/import.html", context)


def _preview(request: HttpRequest, file: PendingImport) -> HttpResponse:
    if file.kind == "newcomers" and file.own_list.latest_month != file.own_list.opening_month:
        return redirect("correct_brought", file.pk)
    work = jobs.preview(pk=file.pk, answers=sorted(file.answers)).reading(file.size)
    outcome = computed(request, work, str(file.rating_list or ""), reverse("confirm_import", args=[file.pk]))
    if "questions" in outcome:
        template, title = "ratings/importing/import_questions.html", _("Who is who?")
    else:
        template, title = "ratings/importing/import_preview.html", _("Preview of the import")
    return render(request, template, {"title": title, "pending": file, **outcome})


def _answers(request: HttpRequest) -> dict[str, str]:
    rest = request.POST.get("rest")
    given = {line: request.POST.get(f"line_{line}") or rest for line in request.POST.getlist("asked")}
    return {line: answer for line, answer in given.items() if answer}


@for_officers
def confirm(request: HttpRequest, pk: int) -> HttpResponse:
    """The preview of a waiting file, and its buttons."""
    by = user_of(request)
    kind = PendingImport.objects.filter(by=by, pk=pk).values_list("kind", flat=True).first()
    then = reverse(FIRST_PAGES.get(kind or "", "import_register"))
    causes: Sequence[str] = refusal_in(request)
    try:
        if "discard" in request.POST:
            pending.discard_import(by)
            messages.info(request, _("Nothing was imported, and the file is deleted."))
            return redirect(then)
        file = pending.waiting_import(by, pk)
        if request.method != "POST":
            return _preview(request, file)
        then = request.path
        if "asked" in request.POST:
            pending.answer_questions(by, pk, _answers(request))
        elif not causes:
            work = jobs.confirm(pk=pk, fingerprint=seen_in(request)).reading(file.size)
            then = perform(request, work, str(file.rating_list or ""))
    except ActError as error:
        causes = error.causes
    for cause in causes:
        messages.error(request, cause)
    return redirect(then)


@for_officers
def open_empty(request: HttpRequest, pk: int) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, pk=pk)

    def act(form: EmptyListForm) -> str:
        empty_list.open_empty_list(user_of(request), rating_list, form.cleaned_data["month"])
        messages.success(request, _("The list is open. Events can now be registered and reported."))
        return reverse("desk")

    form = bind(request, EmptyListForm, initial={"month": rating_list.rules.month_in_force(today())})
    intro = _(
        "Everybody gets a rating with their first game. If your players have ratings from another system, "
        "import the register instead."
    )
    title = _("Open the list with nobody rated")
    return form_page(
        request, form, act, title=title, about=str(rating_list), intro=intro, button=_("Open the list")
    )
