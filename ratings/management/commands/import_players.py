from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from federation.commands import OfficeCommand, list_named, month_argument, read_file
from players.register_file import MAX_BYTES
from ratings.opening import import_register


class Command(OfficeCommand):
    help = "Load the register. Its ratings become the opening list of that month."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--list", required=True, metavar="CODE")
        parser.add_argument("--month", required=True, type=month_argument, metavar="YYYY-MM")

    def handle(self, *args: Any, **options: Any) -> None:
        data = read_file(options["file"], MAX_BYTES)
        imported = import_register(None, list_named(options["list"]), options["month"], data)
        self.stdout.write("\n".join(imported.in_words()))
