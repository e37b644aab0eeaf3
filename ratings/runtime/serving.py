"""Serving the office from one process."""

import logging
import signal
import sys
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.background.starting import call_in_runner
from federation.servers.waitress import create_web_server
from ratings.lists.leaders import LARGE_EDITION_ENTRIES
from ratings.models import Period
from ratings.runtime.schedule import do_what_is_due, study_new_lists

log = logging.getLogger(__name__)


def serve(host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. With no broker, this process also runs the scheduled job."""
    try:
        server = create_web_server(get_wsgi_application(), host=host, port=port, threads=8)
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
        do_what_is_due(_study_new_lists)
    except Exception:  # The database may be away for a moment.
        log.exception("The monthly job could not start")
    finally:
        connection.close()


def _study_new_lists() -> None:
    """In this process, recomputing a large list would slow every page."""
    large = Period.objects.filter(edition__listed__gt=LARGE_EDITION_ENTRIES, run__verified_at=None)
    if large.exists():
        call_in_runner(f"{study_new_lists.__module__}.{study_new_lists.__name__}")
    else:
        study_new_lists()
