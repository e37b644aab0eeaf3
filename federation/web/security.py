"""Middleware that guards every request: https, the content security policy, and the size of a body."""

from django.conf import settings
from django.core import signing
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from federation.web.middleware import Handler
from federation.web.uploads import MB

POLICY = (
    "default-src 'self'; "
    "img-src 'self' data:; "  # Bootstrap's ticks and arrows are data: URLs.
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
# Twice the largest file that a visitor may send. A form whose file is too large must still arrive, so that it
# can be shown again with what was typed.
BODY_LIMIT = 50 * MB
OFFICERS_BODY_LIMIT = 2049 * MB  # the largest recognised list, and the rest of its form
# For a form with no file field. Decoding its % signs can take 200 times its size in memory.
PLAIN_FORM_LIMIT = MB
UPLOAD_COOKIE = "large_uploads"
FOR_PROGRAMS = "/api/v1/program/"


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


def no_cookies_for_programs(get_response: Handler) -> Handler:
    """Middleware: a program has only its token. With no cookie to read, nothing later sets one either."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(FOR_PROGRAMS):
            request.COOKIES = {}
        return get_response(request)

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


def _is_too_large(request: HttpRequest, limit: int) -> bool:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and float(length) > limit:
        return True
    try:
        request.POST  # noqa: B018  Reading it applies Django's own limit, which is for the text alone.
    except RequestDataTooBig:
        return True
    return False


def limit_body(get_response: Handler) -> Handler:
    """Middleware: reject a body that is too large. It must come before anything that reads the body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # Read the session only if there is a session cookie, so that public pages can be cached.
        officer = settings.SESSION_COOKIE_NAME in request.COOKIES and getattr(
            request.user, "is_officer", False
        )
        is_plain_form = request.content_type == "application/x-www-form-urlencoded"
        limit = OFFICERS_BODY_LIMIT if officer else PLAIN_FORM_LIMIT if is_plain_form else BODY_LIMIT
        if _is_too_large(request, limit):
            title = _("That is too large")
            if request.path.startswith(FOR_PROGRAMS):
                return JsonResponse({"error": "too_large", "message": title, "causes": [title]}, status=413)
            return render(request, "413.html", {"title": title}, status=413)
        response = get_response(request)
        if officer and request.path.startswith("/admin/") and not allows_large_uploads(request.COOKIES):
            value, secure = signing.dumps(True, salt=UPLOAD_COOKIE), settings.SESSION_COOKIE_SECURE
            response.set_cookie(UPLOAD_COOKIE, value, secure=secure, httponly=True, samesite="Lax")
        return response

    return middleware
