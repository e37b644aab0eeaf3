"""What the commands that import a table share."""

from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

from django.utils.translation import gettext as _

from federation.commands import OfficeCommand
from ratings.importing.summary import Imported, dry_run


class ImportCommand(OfficeCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="A CSV file or a workbook.")
        parser.add_argument("--list", required=True, metavar="CODE")
        parser.add_argument("--dry-run", action="store_true", help="Show every change, and save nothing.")

    def carry_out(self, act: Callable[[], Imported], is_dry_run: bool) -> None:
        lines = [*dry_run(act).in_full(), "", _("Nothing was saved.")] if is_dry_run else act().lines
        self.stdout.write("\n".join(lines))
