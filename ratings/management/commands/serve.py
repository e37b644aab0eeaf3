from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from federation.backups.automatic import upgrade
from federation.commands import OfficeCommand, database_location
from federation.servers.peers import join_office
from players.officials.setup import needs_setup, setup_path
from ratings.runtime.serving import serve


class Command(OfficeCommand):
    help = "Serve the office and, where there is no broker, do what is due."
    needs_office = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, **options: Any) -> None:
        if path := upgrade():
            self.stdout.write(_("The office was backed up to %(path)s before migrating.") % {"path": path})
        join_office()
        serve(options["host"], options["port"], self.announce)

    def announce(self, address: str) -> None:
        self.stdout.write(_("The office is at %(address)s/") % {"address": address})
        self.stdout.write(_("Its data is in %(place)s") % {"place": database_location()})
        if needs_setup():
            self.stdout.write(_("Set it up at %(link)s") % {"link": address + setup_path()})
        self.stdout.flush()
