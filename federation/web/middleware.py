from collections.abc import Callable

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from federation.models import Office, RatingList

Handler = Callable[[HttpRequest], HttpResponse]


def office_of(request: HttpRequest) -> Office | None:
    if "office" not in request.META:
        request.META["office"] = Office.objects.first()
    office: Office | None = request.META["office"]
    return office


def office_time_zone(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        office = office_of(request)
        with timezone.override(office.time_zone if office else None):
            return get_response(request)

    return middleware


def office_context(request: HttpRequest) -> dict[str, object]:
    """The context of every template. The arbiter's pages also appear in the admin, with its layout."""
    in_admin = request.path.startswith("/admin/") and getattr(
        getattr(request, "user", None), "is_staff", False
    )
    return {
        **(admin.site.each_context(request) if in_admin else {}),
        "office": office_of(request),
        "rating_lists": RatingList.objects.exclude(latest_month=None),
        "sends_mail": bool(settings.MAIL_SERVER),
        "demo": settings.DEMO,
        "in_admin": in_admin,
        "layout": "admin/page.html" if in_admin else "page.html",
    }
