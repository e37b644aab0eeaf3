"""The office as gunicorn serves it, with one more view: the baseline."""

from django.http import HttpRequest, HttpResponse
from django.urls import get_resolver, path

from federation.wsgi import application

__all__ = ["application"]


def empty(request: HttpRequest) -> HttpResponse:
    """An empty view. The only query is the middleware's, which reads the office's row."""
    return HttpResponse()


get_resolver().url_patterns.insert(0, path("empty/", empty))
