from typing import Any

from django.utils.translation import gettext as _

from federation.backups.automatic import upgrade
from federation.commands import OfficeCommand


class Command(OfficeCommand):
    help = "Migrate the database to this release. An office is backed up first."
    needs_office = False

    def handle(self, *args: Any, **options: Any) -> None:
        if path := upgrade():
            self.stdout.write(_("The office was backed up to %(path)s before migrating.") % {"path": path})
        self.stdout.write(_("The database is up to date."))
