from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.backups.schema import Schema
from federation.backups.writing import write_backup
from federation.commands import OfficeCommand
from ratings.privacy.record import write_record, write_record_in


class Command(OfficeCommand):
    help = "Write the whole office to one file. The office may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        values = {"path": options["file"], "rows": write_backup(options["file"])}
        self.stdout.write(_("The office is backed up in %(path)s. Rows: %(rows)s.") % values)
        if (schema := Schema()).applied == schema.known:  # An office that is not upgraded yet has no record.
            try:
                path = write_record_in(options["file"].parent)
            except OSError as error:
                raise ActError(f"{error.filename}: {error.strerror}") from error
            self.stdout.write(_("Keep %(path)s beside it: the record of withheld players.") % {"path": path})
            write_record()
