from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.commands import OfficeCommand


class Command(OfficeCommand):
    help = "Try the mail settings, by sending a mail to this address."
    needs_office = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email", nargs="+", metavar="EMAIL")

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.MAIL_SERVER:
            raise ActError(_("No mail server is set. Name one in EMAIL_URL."))
        try:
            EmailMessage(_("The rating office can send mail"), settings.SITE_URL, to=options["email"]).send()
        except (OSError, ValueError) as error:
            raise ActError(_("The mail server did not take it: %(error)s") % {"error": error}) from error
        self.stdout.write(_("The mail server took it."))
