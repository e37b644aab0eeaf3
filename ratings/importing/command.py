"""What the commands that import a table share."""

from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

from django.utils.translation import gettext as _

from federation.background.plans import plan_and_store
from federation.background.progress import watched_by
from federation.commands import OfficeCommand, OnTerminal
from ratings.importing.summary import Plan


class ImportCommand(OfficeCommand):
    def add_files(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="A CSV file or a workbook.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_files(parser)
        parser.add_argument("--list", required=True, metavar="CODE")
        parser.add_argument("--dry-run", action="store_true", help="Show every change, and save nothing.")

    def carry_out(self, plan: Callable[[], Plan], is_dry_run: bool) -> None:
        with watched_by(OnTerminal()):
            if is_dry_run:
                lines = [*plan().imported.in_full(), "", _("Nothing was saved.")]
            else:
                imported = plan_and_store(lambda: plan().store)
                lines = [*imported.warnings, *imported.lines]
        self.stdout.write("\n".join(lines))
