from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.utils.translation import gettext as _

from federation.commands import OfficeCommand
from players.setup import needs_setup, setup_path
from ratings.serving import serve


class Command(OfficeCommand):
    help = "Serve the office and, where there is no broker, do what is due."
    needs_office = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0, interactive=False)
        serve(options["host"], options["port"], self.announce)

    def announce(self, address: str) -> None:
        self.stdout.write(_("The office is at %(address)s/") % {"address": address})
        if needs_setup():
            self.stdout.write(_("Set it up at %(link)s") % {"link": address + setup_path()})
        self.stdout.flush()
