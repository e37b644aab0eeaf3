"""Serving the office from one process."""

import copy
import logging
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.http import parse_cookie
from django.utils.translation import gettext as _
from waitress import create_server
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from federation.acts import ActError
from federation.web.security import BODY_LIMIT, OFFICERS_BODY_LIMIT, allows_large_uploads
from ratings.runtime.schedule import do_what_is_due

log = logging.getLogger(__name__)


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    """Chooses the size limit of a request, because waitress stores the whole body before Django sees it."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None and allows_large_uploads(parse_cookie(self.headers.get("COOKIE", ""))):
            self.adj: Any = copy.copy(self.adj)
            self.adj.max_request_body_size = OFFICERS_BODY_LIMIT + 1


def serve(host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. With no broker, this process also runs the scheduled job."""
    HTTPChannel.parser_class = _Parser
    try:
        server = create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            threads=8,
            ident="",
            max_request_body_size=BODY_LIMIT + 1,
            clear_untrusted_proxy_headers=not settings.PROXY_COUNT,
        )
    except (OSError, ValueError) as error:
        text = _("Cannot listen on %(host)s:%(port)s: %(error)s. Choose another --port.")
        raise ActError(text % {"host": host, "port": port, "error": error}) from error
    if not settings.SITE_URL_IS_SET:
        settings.SITE_URL = f"http://127.0.0.1:{getattr(server, 'effective_port', port)}"
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    announce(settings.SITE_URL)
    if not settings.CELERY_BROKER_URL:
        threading.Thread(target=_beat, daemon=True).start()
    server.run()


def _beat() -> None:
    """Run each tick in its own thread, so that long work delays nothing else.

    Leases keep two ticks from doing the same work.
    """
    while True:
        threading.Thread(target=_tick, daemon=True).start()
        time.sleep(settings.TICK_SECONDS)


def _tick() -> None:
    try:
        do_what_is_due()
    except Exception:  # The database may be away for a moment.
        log.exception("The monthly job could not start")
    finally:
        connection.close()
