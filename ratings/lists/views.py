"""The officer adds a list, changes its settings, and gets its half-yearly ranking to the clubs."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.models import RatingList
from federation.office import acts
from federation.web.pages import bind, for_officers, form_page, press, user_of
from ratings.lists import sending
from ratings.lists.forms import ListForm, NewListForm
from ratings.models import Edition


@for_officers
def unsent_ranking(request: HttpRequest, pk: int) -> HttpResponse:
    edition, user = get_object_or_404(Edition, pk=pk), user_of(request)
    if "send" in request.POST:
        done = _("The ranking is on its way to the clubs that have an address.")
        return press(request, lambda: sending.send_to_missed_clubs(user, edition), done, request.path)
    if request.method == "POST":
        done = _("The ranking is recorded as passed on.")
        return press(request, lambda: sending.record_passed_on(user, edition), done, reverse("desk"))
    to = sending.recipients_by_club()
    rows = [(each.club, to.get(each.club_id)) for each in sending.unsent_rankings().filter(edition=edition)]
    context = {
        "title": _("Clubs that lack the ranking"),
        "edition": edition,
        "rows": rows,
        "may_send": bool(settings.MAIL_SERVER) and any(recipients for _club, recipients in rows),
    }
    return render(request, "ratings/lists/unsent.html", context)


@for_officers
def add_list(request: HttpRequest) -> HttpResponse:
    def add(form: NewListForm) -> str:
        return reverse("draft", args=[acts.add_list(user_of(request), **form.cleaned_data).pk])

    return form_page(
        request, bind(request, NewListForm), add, title=_("Add a list"), button=_("Add the list")
    )


@for_officers
def list_settings(request: HttpRequest, pk: int) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, pk=pk)

    def save(form: ListForm) -> str:
        acts.change_list(user_of(request), rating_list, **form.cleaned_data)
        return reverse("draft", args=[pk])

    form = bind(request, ListForm, instance=rating_list)
    return form_page(request, form, save, title=_("List settings"), button=_("Save the settings"))
