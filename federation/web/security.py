"""Middleware that guards every request: https, the content security policy, and the size of a body."""

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from federation.web.middleware import Handler

POLICY = (
    "default-src 'self'; "
    "img-src 'self' data:; "  # Bootstrap's ticks and arrows are data: URLs.
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
MB = 2**20
# The largest upload, plus room for the rest of the form: for anybody, and for officers.
BODY_LIMIT, OFFICERS_BODY_LIMIT = 11 * MB, 2049 * MB
UPLOAD_COOKIE = "large_uploads"


def behind_tls(get_response: Handler) -> Handler:
    """Middleware: treat requests as secure if the office's address is https, since a proxy handles TLS.

    A request is redirected to https only if there is exactly one proxy and it reports plain http. With a
    proxy that reports nothing, or an inner one that reports its own plain hop, the redirect would loop.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SECURE_SSL_REDIRECT:
            plain = settings.PROXY_COUNT == 1 and request.META.get("HTTP_X_FORWARDED_PROTO") == "http"
            request.META["wsgi.url_scheme"] = "http" if plain else "https"
        return get_response(request)

    return middleware


def content_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def allows_large_uploads(cookies: dict[str, str]) -> bool:
    """Whether the cookies allow an officer's large upload.

    This is for a server that stores the body before any session is read. `limit_body` still checks the
    session afterwards.
    """
    try:
        signing.loads(cookies.get(UPLOAD_COOKIE, ""), salt=UPLOAD_COOKIE, max_age=settings.SESSION_COOKIE_AGE)
    except signing.BadSignature:
        return False
    return True


def limit_body(get_response: Handler) -> Handler:
    """Middleware: reject a body that is too large. It must come before anything that reads the body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # Read the session only if there is a session cookie, so that public pages can be cached.
        officer = settings.SESSION_COOKIE_NAME in request.COOKIES and getattr(
            request.user, "is_officer", False
        )
        limit = OFFICERS_BODY_LIMIT if officer else BODY_LIMIT
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and float(length) > limit:
            context = {"title": _("That is too large"), "size": limit // MB}
            return render(request, "413.html", context, status=413)
        response = get_response(request)
        if officer and request.path.startswith("/admin/") and not allows_large_uploads(request.COOKIES):
            value, secure = signing.dumps(True, salt=UPLOAD_COOKIE), settings.SESSION_COOKIE_SECURE
            response.set_cookie(UPLOAD_COOKIE, value, secure=secure, httponly=True, samesite="Lax")
        return response

    return middleware
