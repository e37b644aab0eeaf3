"""Players who need a FIDE id, and those whom FIDE should leave off its list."""

import csv
from io import StringIO

from anyascii import anyascii
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.acts import require
from federation.files.formulas import escape_formula
from federation.web.pages import bind, download, for_officers, for_staff, form_page, press, user_of
from players.models import Player
from players.search.names import split_name
from tournaments.fide import delisting
from tournaments.fide.acts import players as acts
from tournaments.fide.forms import IdForm, ToldForm
from tournaments.fide.ids import open_reports, without_id
from tournaments.models import Delisting, Participant

ROWS_PER_PAGE = 100
SHEET = ("last_name", "first_name", "sex", "birth_date", "federation", "email", "national_id")


@for_staff
def ids(request: HttpRequest) -> HttpResponse:
    confirmed = Participant.objects.filter(report__in=open_reports()).exclude(confirmed_fide_id="")
    context = {
        "title": _("Players who need a FIDE id"),
        "page": Paginator(without_id(), ROWS_PER_PAGE).get_page(request.GET.get("page")),
        "confirmed": {(line.name, line.confirmed_fide_id): line for line in confirmed}.values(),
    }
    return render(request, "tournaments/fide/ids.html", context)


@for_officers
def ids_sheet(request: HttpRequest) -> HttpResponse:
    """FIDE takes names in Latin letters without accents."""
    sheet = csv.writer(text := StringIO())
    sheet.writerow(SHEET)
    for person in without_id():
        known = person.known
        names = split_name(known.latin_name) if known.latin_name else (known.last_name, known.first_name)
        born = known.birth_date.isoformat() if known.birth_date else ""
        cells = (
            *map(anyascii, names),
            known.sex.upper(),
            born,
            person.federation,
            known.email,
            known.national_id,
        )
        sheet.writerow(map(escape_formula, cells))
    return download("new-fide-ids.csv", text.getvalue().encode("utf-8-sig"), "text/csv")


@for_officers
def members_id(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    form = bind(request, IdForm)
    form.fields["fide_id"].required = True

    def act(form: IdForm) -> str:
        acts.confirm_id(user_of(request), player, form.cleaned_data["fide_id"])
        return _id_recorded(request)

    return form_page(request, form, act, about=player.name, **_id_page())


@for_officers
def guests_id(request: HttpRequest, pk: int) -> HttpResponse:
    line = get_object_or_404(Participant.objects.select_related("report__event"), pk=pk)

    def act(form: IdForm) -> str:
        acts.confirm_guests_id(user_of(request), line, form.cleaned_data["fide_id"])
        return _id_recorded(request)

    form = bind(request, IdForm, initial={"fide_id": line.confirmed_fide_id})
    return form_page(request, form, act, about=line.name, **_id_page())


def _id_page() -> dict[str, str]:
    return {"title": _("Enter the FIDE id"), "button": _("Record the id"), "back": reverse("fide_ids")}


def _id_recorded(request: HttpRequest) -> str:
    messages.success(request, _("The FIDE id is recorded."))
    return reverse("fide_ids")


@for_staff
def leave_off(request: HttpRequest) -> HttpResponse:
    require(request.method != "POST" or user_of(request).is_officer)

    def act(form: ToldForm) -> str:
        acts.record_told(user_of(request), list(form.cleaned_data["players"]))
        messages.success(request, _("It is recorded that FIDE was told."))
        return reverse("fide_leave_off")

    told = Delisting.objects.select_related("player").order_by("-told_on", "-pk")
    return form_page(
        request,
        bind(request, ToldForm),
        act,
        "tournaments/fide/leave_off.html",
        title=_("Players to leave off FIDE's list"),
        gone=delisting.to_leave_off()[:ROWS_PER_PAGE],
        former=delisting.former_members()[:ROWS_PER_PAGE],
        again=delisting.to_list_again()[:ROWS_PER_PAGE],
        most=ROWS_PER_PAGE,
        ticked=request.POST.getlist("players"),
        page=Paginator(told, ROWS_PER_PAGE).get_page(request.GET.get("page")),
    )


@for_officers
@require_POST
def listed_again(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    done = _("The player is no longer recorded as left off FIDE's list.")
    return press(request, lambda: acts.forget_told(user_of(request), player), done, reverse("fide_leave_off"))
