"""The office's settings, in the admin, and its colour and logo as files."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from federation import office
from federation.fields import contents
from federation.forms import ListForm, NewListForm, OfficeForm
from federation.identity import LOGO_BYTES, change_logo
from federation.models import Logo, Office, RatingList
from federation.pages import bind, for_officers, for_officials, form_page, user_of


@for_officials
def signed_in(request: HttpRequest) -> HttpResponse:
    return redirect("admin:index" if user_of(request).is_staff else "events:mine")


@for_officers
def office_settings(request: HttpRequest) -> HttpResponse:
    def save(form: OfficeForm) -> str:
        settings = dict(form.cleaned_data)
        file, remove_logo = settings.pop("logo"), settings.pop("remove_logo")
        with transaction.atomic():
            office.change_office(user_of(request), **settings)
            if file or remove_logo:
                change_logo(user_of(request), contents(file, LOGO_BYTES) if file else None)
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


def _kept(request: HttpRequest, version: str, content: str | bytes, content_type: str) -> HttpResponse:
    """Pages name the version in the address, so a browser can keep it for good."""
    caching = "public, max-age=31536000, immutable" if request.GET.get("v") == version else "no-cache"
    return HttpResponse(content, content_type=content_type, headers={"Cache-Control": caching})


def colour(request: HttpRequest) -> HttpResponse:
    chosen = get_object_or_404(Office).colour
    return _kept(request, chosen[1:], f":root {{ --office-colour: {chosen}; }}\n", "text/css")


def logo(request: HttpRequest) -> HttpResponse:
    stored = Logo.objects.select_related("office").first()
    if stored is None:
        return redirect(static("mark.svg"))
    return _kept(request, stored.office.logo_version, bytes(stored.png), "image/png")
