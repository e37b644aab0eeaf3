"""The officer adds a list, or changes its settings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.models import RatingList
from federation.office import acts
from federation.web.pages import bind, for_officers, form_page, user_of
from ratings.lists.forms import ListForm, NewListForm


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
    return form_page(request, form, save, title=_("List settings"), button=_("Save"))
