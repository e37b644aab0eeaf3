from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from federation.acts import SYSTEM
from federation.commands import list_named
from federation.files.zips import files_at
from players.importing.questions import NEW, Answers
from ratings.history.loading import plan_history
from ratings.history.people import SAME
from ratings.importing.command import ImportCommand


class Command(ImportCommand):
    help = "Load and publish lists from before the opening list."

    def add_files(self, parser: ArgumentParser) -> None:
        about = "A sheet with a month column, a list with its month in its name, or a folder or zip of them."
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=about)

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        doubt = parser.add_mutually_exclusive_group()
        same = "A row that has a player's id but seems to be somebody else is that player."
        doubt.add_argument("--same", action="store_const", const=SAME, dest="answer", help=same)
        new = "Such a row is somebody else, who is kept under the id with -old added."
        doubt.add_argument("--new", action="store_const", const=NEW, dest="answer", help=new)

    def handle(self, *args: Any, **options: Any) -> None:
        rating_list, files = list_named(options["list"]), list(files_at(options["files"]))
        answers = Answers(for_all=options["answer"] or "")
        self.carry_out(lambda: plan_history(SYSTEM, rating_list, files, answers), options["dry_run"])
