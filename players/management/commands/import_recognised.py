from argparse import ArgumentParser
from datetime import date
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.acts import SYSTEM, ActError
from federation.background.progress import watched_by
from federation.commands import OfficeCommand, OnTerminal, month_argument
from players.models.recognised import SPEEDS
from players.recognised.acts import load_list, sweep


class Command(OfficeCommand):
    help = (
        "Load FIDE's list (text or XML), the Italian federation's CSV or another one's table, zipped or not."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--month", type=month_argument, required=True, metavar="YYYY-MM")
        parser.add_argument("--speed", choices=SPEEDS, help="of a single list; by default from its name")
        parser.add_argument("--source", default="", metavar="NAME", help="a federation other than the FSI")

    def handle(
        self, *args: Any, file: Path, month: date, speed: str | None, source: str, **options: Any
    ) -> None:
        try:
            with file.open("rb") as opened, watched_by(OnTerminal()):
                recognised = load_list(SYSTEM, opened, file.name, month, speed or "", source)
        except OSError as error:
            raise ActError(f"{file}: {error.strerror or error}") from error
        finally:
            sweep()
        names = {"list": recognised, "players": recognised.players, "speeds": recognised.speeds_in_words}
        self.stdout.write(_("%(list)s: %(players)s players (%(speeds)s).") % names)
        for remark in recognised.remarks():
            self.stdout.write(remark)
