import signal
import socket
import sys
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.commands import OfficeCommand, office_exists
from ratings.demo.story import Demo, build_demo
from ratings.runtime.serving import serve

HOST = "127.0.0.1"
USUAL_PORT = 8000


class Command(OfficeCommand):
    help = "Build an invented office in a home of its own, and serve it to this machine only."
    needs_office = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port", type=int, help=f"by default {USUAL_PORT} or, if it is taken, any free one"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DEMO or office_exists():
            raise ActError(_("The demo needs a home of its own. Start it with: rating-office demo"))
        port = options["port"]
        if port is not None and not is_free(port):
            raise ActError(_("Port %(port)s cannot be used. Choose another --port.") % {"port": port})
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that a half-built home is removed too
        self.stdout.write(_("Inventing a federation and rating two years of its games…"))
        self.stdout.flush()
        call_command("migrate", verbosity=0, interactive=False)
        demo = build_demo(settings.HOME)
        if port is None:
            port = USUAL_PORT if is_free(USUAL_PORT) else 0
        serve(HOST, port, partial(self.announce, demo))

    def announce(self, demo: Demo, address: str) -> None:
        lines = [
            _("The demo is at %(address)s/") % {"address": address},
            "",
            _("Rating officer: %(email)s") % {"email": demo.officer.email},
            _("Arbiter:        %(email)s") % {"email": demo.arbiter.email},
            _("Board member:   %(email)s") % {"email": demo.board_member.email},
            _("Team captain:   %(email)s") % {"email": demo.captain.email},
            _("Password:       %(password)s") % {"password": demo.password},
            "",
            _("As the arbiter, upload this file to “%(event)s”:") % {"event": demo.sample_event.name},
            str(demo.sample),
            "",
            _("Everyone in it is invented. Ctrl+C stops the demo and deletes its data."),
        ]
        self.stdout.write("\n".join(["", *lines]))
        self.stdout.flush()


def is_free(port: int) -> bool:
    try:
        socket.create_server((HOST, port)).close()
    except (OSError, OverflowError):
        return False
    return True
