"""A form that is sent twice, by a double click or a lost connection, is acted on once."""

import time
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from federation.acts import Busy
from federation.models import Sending
from federation.web.middleware import Handler

KEPT_FOR = timedelta(minutes=10)
# After this the first request may have died, so the repeat goes ahead, guarded only by the act's own checks.
LONGEST_WAIT_SECONDS = 60
MESSAGES_COOKIE = CookieStorage.cookie_name


def sent_once(get_response: Handler) -> Handler:
    """Middleware: a repeated POST waits for the first one, and gets the same response.

    Django masks the CSRF token differently each time it shows a form. So the token distinguishes a repeat
    from a form that was filled in again.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if "csrfmiddlewaretoken" not in request.POST:
            return get_response(request)
        key = _key(request)
        with suppress(Busy):  # The view's act then fails at once, and its form comes back.
            if earlier := _wait_for_earlier(key):
                return _same_answer(earlier)
        response = get_response(request)
        with suppress(Busy):
            _remember(key, request, response)
        return response

    return middleware


def _remember(key: str, request: HttpRequest, response: HttpResponse) -> None:
    """Remember only redirects: a form that was shown again changed nothing.

    A repeated sign-in runs again, because the first one's cookie may have been lost.
    """
    sending = Sending.objects.filter(key=key)
    if response.status_code == 302 and not _begins_a_session(request):
        messages = response.cookies[MESSAGES_COOKIE].value if MESSAGES_COOKIE in response.cookies else ""
        sending.update(led_to=response["Location"], messages=messages)
    else:
        sending.delete()


def forget_sendings() -> None:
    Sending.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR).delete()


def _begins_a_session(request: HttpRequest) -> bool:
    earlier = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    return request.session.modified and request.session.session_key != earlier


def _digest(file: "UploadedFile[bytes]") -> tuple[str | None, str]:
    """The file's name and a hash of its contents, so that a changed file is not taken for a repeat."""
    contents = sha256()
    for chunk in file.chunks():
        contents.update(chunk)
    file.seek(0)
    return file.name, contents.hexdigest()


def _key(request: HttpRequest) -> str:
    files = [(name, _digest(file)) for name in request.FILES for file in request.FILES.getlist(name)]
    sender = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    sent = repr((sender, request.get_full_path(), list(request.POST.lists()), files))
    return salted_hmac("federation.sent_once", sent, algorithm="sha256").hexdigest()


def _wait_for_earlier(key: str) -> Sending | None:
    """Wait for an earlier POST with this key. Return it if it ended in a redirect, and otherwise None."""
    for _attempt in range(10 * LONGEST_WAIT_SECONDS):
        sending, is_first = Sending.objects.get_or_create(key=key)
        if is_first or sending.led_to:
            return None if is_first else sending
        time.sleep(0.1)
    return None


def _same_answer(earlier: Sending) -> HttpResponse:
    response = HttpResponseRedirect(earlier.led_to)
    if earlier.messages:
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(MESSAGES_COOKIE, earlier.messages, secure=secure, httponly=True, samesite="Lax")
    return response
