from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.acts import SYSTEM, ActError
from federation.background.progress import watched_by
from federation.commands import OfficeCommand, OnTerminal, list_named
from federation.files.zips import files_at
from ratings.comparing.old_lists import compare_files
from ratings.comparing.printing import in_lines
from ratings.comparing.wording import Worded


class Command(OfficeCommand):
    help = "Compare another system's lists with the office's own, and name the likely causes of differences."

    def add_arguments(self, parser: ArgumentParser) -> None:
        about = "CSV files or workbooks with an id, a month and a rating, or a folder or a zip of them."
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=about)
        parser.add_argument("--list", required=True, metavar="CODE")

    def handle(self, *args: Any, **options: Any) -> None:
        with watched_by(OnTerminal()):
            trial = compare_files(SYSTEM, list_named(options["list"]), files_at(options["files"]))
        self.stdout.write("\n".join([*in_lines(Worded(trial, SYSTEM)), "", *trial.remarks]))
        if differing := trial.comparison.differing:
            raise ActError(_("Players who differ: %(count)s.") % {"count": len(differing)})
