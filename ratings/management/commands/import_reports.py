from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from federation.acts import SYSTEM
from federation.commands import OfficeCommand, list_named, read_file, with_progress
from ratings.importing.acts.archive import import_reports
from tournaments.readers import MAX_BYTES


class Command(OfficeCommand):
    help = "Register and approve results files, each from its own header: all of them or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--list", required=True, metavar="CODE")
        parser.add_argument(
            "--exception", default="", metavar="REASON", help="admit events that fail a check"
        )
        parser.add_argument(
            "--correct", default="", metavar="REASON", help="replace an event's earlier report"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        files = ((path.name, read_file(path, MAX_BYTES)) for path in with_progress(options["files"]))
        self.stdout.write(
            "\n".join(
                import_reports(
                    SYSTEM, list_named(options["list"]), files, options["exception"], options["correct"]
                )
            )
        )
