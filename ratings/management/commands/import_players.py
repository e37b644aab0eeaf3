from argparse import ArgumentParser
from typing import Any

from federation.acts import SYSTEM
from federation.commands import list_named, month_argument, read_file
from players.importing.questions import NEW, Answers
from players.importing.table_file import MAX_BYTES
from ratings.importing.acts.earlier import plan_earlier_list
from ratings.importing.acts.opening import plan_register
from ratings.importing.command import ImportCommand
from ratings.importing.given_month import month_named


class Command(ImportCommand):
    help = "Load the register. Its ratings become the opening list of that month."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--month", required=True, type=month_argument, metavar="YYYY-MM")
        earlier = "A list from before the opening list, for start ratings only."
        parser.add_argument("--earlier", action="store_true", help=earlier)
        replace = "Replace the whole list, or move the opening list. Otherwise only the file's rows change."
        parser.add_argument("--replace", action="store_true", help=replace)
        new = "Rows that resemble a known player, or each other, are new people."
        parser.add_argument("--new", action="store_true", help=new)

    def handle(self, *args: Any, **options: Any) -> None:
        data, rating_list = read_file(options["file"], MAX_BYTES), list_named(options["list"])
        plan = plan_earlier_list if options["earlier"] else plan_register
        given = options["month"], data, options["replace"], Answers(for_all=NEW if options["new"] else "")
        named = month_named(options["file"].name)
        self.carry_out(lambda: plan(SYSTEM, rating_list, *given, named), options["dry_run"])
