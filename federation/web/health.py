"""The health check for containers and monitors."""

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers

from federation.background.jobs import is_alive
from federation.web.middleware import Handler

PATH = "health/"


def health(request: HttpRequest) -> HttpResponse:
    """Answer 503 if the database is down.

    Stalled background jobs give 503 only with `?job`, because restarting the website would not help.
    """
    try:
        database, job = True, is_alive()
    except Error:
        database = job = False
    is_healthy = job if "job" in request.GET else database
    response = JsonResponse({"database": database, "job": job}, status=200 if is_healthy else 503)
    add_never_cache_headers(response)
    return response


def health_first(get_response: Handler) -> Handler:
    """Middleware: answers under any host name, over plain http, and before anything needs the database."""
    return lambda request: health(request) if request.path_info == f"/{PATH}" else get_response(request)
