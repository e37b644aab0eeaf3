from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from federation.accounts.acts.passwords import issue_password_link
from federation.accounts.acts.two_step import remove_device
from federation.acts import SYSTEM, ActError
from federation.commands import OfficeCommand
from federation.models import User


class Command(OfficeCommand):
    help = "Print a link with which an official chooses a new password. It works once, and for three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email", metavar="EMAIL", help="the address with which they sign in")
        parser.add_argument("--remove-totp", action="store_true", help="also remove their two-step sign-in")

    @transaction.atomic
    def handle(self, *args: Any, email: str, **options: Any) -> None:
        user = User.objects.filter(email=email.strip().lower()).first()
        if user is None:
            officers = ", ".join(User.objects.officers().order_by("email").values_list("email", flat=True))
            text = _("%(email)s has no account. The rating officers are: %(officers)s.")
            raise ActError(text % {"email": email, "officers": officers or "–"})
        if options["remove_totp"]:
            remove_device(SYSTEM, user)  # Do this first, because it invalidates all links.
        self.stdout.write(issue_password_link(SYSTEM, user))
        if not settings.SITE_URL_IS_SET:
            self.stderr.write(_("If the office is served at another address, put that at the link's start."))
