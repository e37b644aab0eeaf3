from argparse import ArgumentParser
from typing import Any

from federation.commands import list_named, month_argument, read_file
from players.table_file import MAX_BYTES
from ratings.import_command import ImportCommand
from ratings.opening import import_earlier_list, import_register


class Command(ImportCommand):
    help = "Load the register. Its ratings become the opening list of that month."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--month", required=True, type=month_argument, metavar="YYYY-MM")
        earlier = "A list from before the opening list, for start ratings only."
        parser.add_argument("--earlier", action="store_true", help=earlier)

    def handle(self, *args: Any, **options: Any) -> None:
        data, rating_list = read_file(options["file"], MAX_BYTES), list_named(options["list"])
        act = import_earlier_list if options["earlier"] else import_register
        self.carry_out(lambda: act(None, rating_list, options["month"], data), options["dry_run"])
