"""The web server's settings. waitress gives a request to a thread only when all of it has arrived."""

import copy
import sys
from collections.abc import Callable, Iterable
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import parse_cookie
from waitress import create_server
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from federation.web.security import BODY_LIMIT, OFFICERS_BODY_LIMIT, allows_large_uploads

MOST_CONNECTIONS = 2000
FILES_PER_CONNECTION = 3  # Its socket, a long request and a long answer.
# Longer than a proxy keeps an idle connection, or it would send a request into one that we are closing.
# Caddy's default is two minutes.
IDLE_SECONDS = 130
# After each query, a request waits this long for a thread that is computing. Python's default is 5 ms.
SWITCH_SECONDS = 0.0003


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    """Chooses the size limit of a request, because waitress stores the whole body before Django sees it."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None and allows_large_uploads(parse_cookie(self.headers.get("COOKIE", ""))):
            self.adj: Any = copy.copy(self.adj)
            self.adj.max_request_body_size = OFFICERS_BODY_LIMIT + 1


def _without_bodies_for_head(application: WSGIHandler) -> Callable[..., Iterable[bytes]]:
    """Neither Django nor waitress drops the body, which a client would read as the next answer."""

    def answer(environ: dict[str, Any], start_response: Any) -> Any:
        response = application(environ, start_response)
        if environ["REQUEST_METHOD"] == "HEAD":
            response.close()
            return []
        return response

    return answer


def create_web_server(application: WSGIHandler, **options: Any) -> Any:
    HTTPChannel.parser_class = _Parser
    sys.setswitchinterval(SWITCH_SECONDS)
    return create_server(
        _without_bodies_for_head(application),
        ident="",
        max_request_body_size=BODY_LIMIT + 1,
        clear_untrusted_proxy_headers=not settings.PROXY_COUNT,
        connection_limit=_make_room_for_connections(),
        asyncore_use_poll=True,  # select() stops at 1,024 files.
        channel_timeout=IDLE_SECONDS,
        # The most that a waiting connection holds in memory.
        max_request_header_size=64 * 1024,
        inbuf_overflow=64 * 1024,
        **options,
    )


def _make_room_for_connections() -> int:
    """Raise the limit on open files, often 256 or 1,024. Return how many connections fit."""
    if sys.platform == "win32":
        return 500  # Windows has only select(), for 512 sockets.
    import resource

    wanted = MOST_CONNECTIONS * FILES_PER_CONNECTION
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed // FILES_PER_CONNECTION
