from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from federation.backups.automatic import fetched, list_backups
from federation.backups.loading import newer_backups
from federation.commands import OfficeCommand, database_location
from federation.office.current import the_office
from federation.rulebooks.text import Listed
from federation.web.wording import day_in_words
from ratings.privacy.restoring import Recalled
from ratings.runtime.restoring import restore_backup


class Command(OfficeCommand):
    help = "Load a backup into an empty home or database, SQLite or PostgreSQL."
    needs_office = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--stored", action="store_true", help="FILE is the name of an automatic backup in the storage."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["stored"]:
            backups = list_backups()
            with fetched(str(options["file"])) as path:
                rows, held, made_at, recalled = restore_backup(path)
            newer = [backup.name for backup in backups if backup.made_at > made_at]
        else:
            rows, held, made_at, recalled = restore_backup(options["file"])
            newer = [other.name for other in newer_backups(options["file"], made_at)]
        values = {"path": options["file"], "rows": rows}
        self.stdout.write(_("The office is restored from %(path)s. Rows: %(rows)s.") % values)
        self.stdout.write(_("Its data is in %(place)s") % {"place": database_location()})
        if newer:
            text = _("Newer backups lie beside it, and what they added is not restored: %(files)s.")
            self.stdout.write(text % {"files": Listed(reversed(newer))})
        if held:
            text = _(
                "These lists have fallen due since the backup, and are on hold until the officer "
                "releases them: %(lists)s."
            )
            self.stdout.write(text % {"lists": "; ".join(map(str, held))})
        with timezone.override(the_office().time_zone):
            self.stdout.write("\n".join(_about_requests(made_at, recalled)))


def _about_requests(made_at: datetime, recalled: Recalled) -> Iterator[str]:
    if recalled.known_until is None:
        text = _(
            "No record of withheld players as new as this backup was found (%(file)s, beside the backup or "
            "in the home's backups). All requests to withhold or erase from %(day)s on are lost: those "
            "players are public again. The rating officer must repeat them before the site is opened."
        )
        yield text % {"file": recalled.record_name, "day": day_in_words(made_at)}
        return
    text = _(
        "The record of withheld players reaches to %(day)s. Any later request to withhold or erase is lost."
    )
    yield text % {"day": day_in_words(recalled.known_until)}
    for text, ids in (
        (_("Withheld again: the players %(ids)s."), recalled.withheld),
        (
            _("Withheld, until the officer confirms each erasure on the desk: the players %(ids)s."),
            recalled.to_erase,
        ),
        (_("Not withheld, since only the id fits the record. Check the players %(ids)s."), recalled.in_doubt),
    ):
        if ids:
            yield text % {"ids": ", ".join(ids)}
    if recalled.withheld or recalled.to_erase:
        yield _(
            "Titles that name them, and guest lines without a birth or FIDE id, are public again until the "
            "officer has answered the desk's questions. Have that done before the site is opened."
        )
