import sys
from argparse import ArgumentParser
from typing import Any

from federation.commands import OfficeCommand, list_named, month_argument
from ratings.editions import find_edition
from ratings.exports import csv_lines


class Command(OfficeCommand):
    help = "Write a list to standard output."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--list", required=True, metavar="CODE")
        parser.add_argument("--month", required=True, type=month_argument, metavar="YYYY-MM")
        parser.add_argument("--edition", type=int, metavar="N", help="by default the newest")
        parser.add_argument(
            "--inactive", action="store_true", help="add inactive players, with an empty rank"
        )
        parser.add_argument("--format", choices=["csv"], default="csv")

    def handle(self, *args: Any, **options: Any) -> None:
        edition = find_edition(list_named(options["list"]), options["month"], options["edition"])
        # Bytes, so that the file is UTF-8 whatever the console's encoding.
        sys.stdout.buffer.writelines(
            line.encode() for line in csv_lines(edition, inactive=options["inactive"])
        )
