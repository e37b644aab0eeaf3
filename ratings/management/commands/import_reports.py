from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from federation.acts import SYSTEM
from federation.commands import OfficeCommand, list_named, read_file, with_progress
from ratings.archives.acts.all_or_nothing import import_reports
from tournaments.readers import MAX_BYTES


class Command(OfficeCommand):
    help = "Load results files, each from its own header: all of them or none. Past events become history."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--list", required=True, metavar="CODE")
        parser.add_argument(
            "--exception", default="", metavar="REASON", help="admit events that fail a check"
        )
        parser.add_argument(
            "--correct", default="", metavar="REASON", help="replace an event's earlier report"
        )
        parser.add_argument(
            "--guests", action="store_true", help="take players who are clearly not in the register as guests"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        files = ((path.name, read_file(path, MAX_BYTES)) for path in with_progress(options["files"]))
        reasons = options["exception"], options["correct"]
        lines = import_reports(SYSTEM, list_named(options["list"]), files, *reasons, guests=options["guests"])
        self.stdout.write("\n".join(lines))
