"""The office's settings, in the admin, and its colour and logo as files."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.models import Logo, Office
from federation.office import acts
from federation.office.acts import change_logo
from federation.office.branding import MAX_LOGO_BYTES
from federation.office.current import the_office
from federation.office.forms import OfficeForm
from federation.web.forms import contents
from federation.web.pages import bind, for_officers, form_page, user_of


@for_officers
def office_settings(request: HttpRequest) -> HttpResponse:
    def save(form: OfficeForm) -> str:
        settings = dict(form.cleaned_data)
        file, remove_logo = settings.pop("logo"), settings.pop("remove_logo")
        with transaction.atomic():
            acts.change_office(user_of(request), **settings)
            if file or remove_logo:
                change_logo(user_of(request), contents(file, MAX_LOGO_BYTES) if file else None)
        return reverse("admin:index")

    form = bind(request, OfficeForm, instance=the_office())
    return form_page(
        request,
        form,
        save,
        "federation/office/settings.html",
        title=_("Office settings"),
        button=_("Save the settings"),
    )


def _cacheable_response(
    request: HttpRequest, version: str, content: str | bytes, content_type: str
) -> HttpResponse:
    """Pages put the version in the address, so a browser can cache the response indefinitely."""
    caching = "public, max-age=31536000, immutable" if request.GET.get("v") == version else "no-cache"
    return HttpResponse(content, content_type=content_type, headers={"Cache-Control": caching})


def colour(request: HttpRequest) -> HttpResponse:
    chosen = get_object_or_404(Office).colour
    return _cacheable_response(
        request, chosen.removeprefix("#"), f":root {{ --office-colour: {chosen}; }}\n", "text/css"
    )


def logo(request: HttpRequest) -> HttpResponse:
    stored = Logo.objects.select_related("office").first()
    if stored is None:
        return redirect(static("mark.svg"))
    return _cacheable_response(request, stored.office.logo_version, bytes(stored.png), "image/png")
