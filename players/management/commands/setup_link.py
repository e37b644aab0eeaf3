from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.commands import OfficeCommand, office_exists
from players.officials.setup import needs_setup, setup_path


class Command(OfficeCommand):
    help = "Print the link on which a new office and its first officer are set up in the browser."
    needs_office = False

    def handle(self, *args: Any, **options: Any) -> None:
        if office_exists() and not needs_setup():
            raise ActError(_("The office is already set up. A locked-out official needs password_link."))
        self.stdout.write(settings.SITE_URL + setup_path())
