"""Recognised lists, in the admin."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.background.pages import perform
from federation.office.current import today
from federation.web.pages import bind, confirmation_page, for_officers, for_staff, form_page, user_of
from players.models.recognised import RecognisedList
from players.recognised import jobs
from players.recognised.acts import check_list, delete_list
from players.recognised.forms import RecognisedListForm


@for_officers
def import_recognised(request: HttpRequest) -> HttpResponse:
    def receive(form: RecognisedListForm) -> str:
        given = form.cleaned_data | {"name": form.cleaned_data["file"].name}
        check_list(user_of(request), **given)
        return perform(request, jobs.load(**given), given["name"])

    form = bind(request, RecognisedListForm, initial={"month": today()})
    intro = _(
        "Guests get their ratings from these lists. A new list replaces the one with the same source and "
        "month."
    )
    return form_page(
        request, form, receive, title=_("Load a recognised list"), intro=intro, button=_("Load the list")
    )


@for_staff
def recognised(request: HttpRequest, pk: int) -> HttpResponse:
    recognised = get_object_or_404(RecognisedList, pk=pk)
    return render(
        request, "players/recognised/list.html", {"title": str(recognised), "recognised": recognised}
    )


@for_officers
def delete_recognised(request: HttpRequest, pk: int) -> HttpResponse:
    recognised = get_object_or_404(RecognisedList, pk=pk)
    return confirmation_page(
        request,
        lambda: delete_list(user_of(request), recognised),
        _("The list is deleted."),
        reverse("recognised", args=[pk]),
        then=reverse("admin:players_recognisedlist_changelist"),
        title=_("Delete a recognised list"),
        about=recognised,
        warning=_(
            "Guests no longer get their ratings from this list. Approved reports keep theirs. "
            "To use the list again, you must load its file again."
        ),
        button=_("Delete this list"),
        destroys=True,
    )
