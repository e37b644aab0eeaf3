import sys
from argparse import ArgumentParser
from typing import Any

from federation.acts import SYSTEM
from federation.commands import OfficeCommand, list_named
from ratings.exports.formats import ListFile
from ratings.exports.register import export_register


class Command(OfficeCommand):
    help = "Write the register, with a list's latest ratings, to standard output. import_players reads it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--list", required=True, metavar="CODE")
        parser.add_argument("--format", choices=["csv", "xlsx"], default="csv")

    def handle(self, *args: Any, **options: Any) -> None:
        table = export_register(SYSTEM, list_named(options["list"]))
        ListFile(options["format"]).write(table, sys.stdout.buffer)
