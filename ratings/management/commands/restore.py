from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.commands import OfficeCommand, place_of_office
from ratings.backups.restoring import restore_backup


class Command(OfficeCommand):
    help = "Load a backup into an empty home or database, SQLite or PostgreSQL."
    needs_office = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        rows, held = restore_backup(options["file"])
        figures = {"path": options["file"], "rows": rows}
        self.stdout.write(_("The office is restored from %(path)s. Rows: %(rows)s.") % figures)
        self.stdout.write(_("Its data is in %(place)s") % {"place": place_of_office()})
        if held:
            text = _(
                "These lists have fallen due since the backup, and are on hold until the officer "
                "releases them: %(lists)s."
            )
            self.stdout.write(text % {"lists": "; ".join(map(str, held))})
