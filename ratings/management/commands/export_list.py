import sys
from argparse import ArgumentParser
from typing import Any

from federation.commands import OfficeCommand, list_named, month_argument
from ratings.exports.formats import FORMATS, ListFile
from ratings.exports.rows import Extract
from ratings.lists.editions import find_list
from ratings.lists.selection import Selection


class Command(OfficeCommand):
    help = "Write a released list, or a published past list, to standard output."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--list", required=True, metavar="CODE")
        parser.add_argument("--month", required=True, type=month_argument, metavar="YYYY-MM")
        parser.add_argument("--edition", type=int, metavar="N", help="by default the newest")
        parser.add_argument(
            "--inactive", action="store_true", help="add inactive players, with an empty rank"
        )
        parser.add_argument("--format", choices=list(FORMATS), default="csv")
        parser.add_argument(
            "--birth-years", action="store_true", help="add years of birth to a pairing file, for an arbiter"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        listed = find_list(list_named(options["list"]), options["month"], options["edition"])
        extract = Extract(listed, Selection(inactive=options["inactive"]), options["birth_years"])
        wanted = ListFile(options["format"], extract)
        # Bytes, so that the file is UTF-8 whatever the console's encoding.
        wanted.write(wanted.table(), sys.stdout.buffer)
