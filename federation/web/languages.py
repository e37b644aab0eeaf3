"""Choosing a language, and accepting Persian and Arabic digits."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from federation.files.decoding import TO_LATIN_DIGITS
from federation.models import User
from federation.web.direction import WITHOUT_MARKS
from federation.web.middleware import Handler

_PLAIN = TO_LATIN_DIGITS | WITHOUT_MARKS


def choose_language(request: HttpRequest, code: str) -> HttpResponse:
    """Set the language cookie. For a signed-in official, also set the language of their mail."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    back = request.GET.get("next", "")
    response = redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "/")
    name, secure = settings.LANGUAGE_COOKIE_NAME, settings.LANGUAGE_COOKIE_SECURE
    response.set_cookie(name, code, max_age=365 * 24 * 3600, secure=secure, samesite="Lax")
    if request.user.is_authenticated:
        User.objects.filter(pk=request.user.pk).update(language=code)
    return response


def latin_digits(get_response: Handler) -> Handler:
    """Middleware: every field takes Persian and Arabic digits. A password stays as it was typed.

    What was copied from a Persian page also loses its invisible marks of direction.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        for source in ("GET", "POST"):
            typed: QueryDict = getattr(request, source).copy()
            for name, values in typed.lists():
                if "password" not in name:
                    values[:] = [value.translate(_PLAIN) for value in values]
            setattr(request, source, typed)
        return get_response(request)

    return middleware
