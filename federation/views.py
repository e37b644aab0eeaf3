"""The office's settings, in the admin."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from federation import office
from federation.forms import ListForm, NewListForm, OfficeForm
from federation.models import RatingList
from federation.pages import bind, for_officers, for_officials, form_page, user_of


@for_officials
def signed_in(request: HttpRequest) -> HttpResponse:
    return redirect("admin:index" if user_of(request).is_staff else "events:mine")


@for_officers
def office_settings(request: HttpRequest) -> HttpResponse:
    def save(form: OfficeForm) -> str:
        office.change_office(user_of(request), **form.cleaned_data)
        return reverse("admin:index")

    form = bind(request, OfficeForm, instance=office.the_office())
    return form_page(request, form, save, title=_("Office settings"), button=_("Save"))


@for_officers
def add_list(request: HttpRequest) -> HttpResponse:
    def add(form: NewListForm) -> str:
        return reverse("draft", args=[office.add_list(user_of(request), **form.cleaned_data).pk])

    return form_page(
        request, bind(request, NewListForm), add, title=_("Add a list"), button=_("Add the list")
    )


@for_officers
def list_settings(request: HttpRequest, pk: int) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, pk=pk)

    def save(form: ListForm) -> str:
        office.change_list(user_of(request), rating_list, **form.cleaned_data)
        return reverse("draft", args=[pk])

    form = bind(request, ListForm, instance=rating_list)
    return form_page(request, form, save, title=_("List settings"), button=_("Save"))
