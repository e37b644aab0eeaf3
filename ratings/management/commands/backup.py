from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.commands import OfficeCommand
from ratings.backups.writing import write_backup


class Command(OfficeCommand):
    help = "Write the whole office to one file. The office may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        figures = {"path": options["file"], "rows": write_backup(options["file"])}
        self.stdout.write(_("The office is backed up in %(path)s. Rows: %(rows)s.") % figures)
