import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import transaction
from django.utils.translation import gettext as _
from tzlocal import get_localzone_name

from federation.accounts.acts.passwords import password_link
from federation.acts import SYSTEM, ActError
from federation.commands import OfficeCommand, check_database, database_location, office_exists
from federation.office.acts import check_list, check_no_office, check_settings, found_office
from federation.rulebooks import rulebooks
from players.officials.acts import appoint_official, check_email


class Command(OfficeCommand):
    help = "Create the database and the office. On a terminal it asks for what is missing."
    needs_office = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--name", help="the federation's name")
        known = ", ".join(sorted(rulebooks()))
        parser.add_argument(
            "--list", action="extend", nargs="+", metavar="CODE:RULEBOOK", help=f"rulebooks: {known}"
        )
        parser.add_argument("--time-zone", help="such as Europe/Rome; by default this machine's")
        parser.add_argument("--code-page", default="cp1252", help="for files that are not UTF-8 or UTF-16")
        parser.add_argument("--officer", metavar="EMAIL", help="the first rating officer")

    def handle(self, *args: Any, **options: Any) -> None:
        if office_exists():
            check_no_office()  # Before any question is asked.
        name = options["name"] or ask(_("Name of the federation"), "--name")
        question = _("Rulebook of the standard list (%(known)s)") % {"known": ", ".join(sorted(rulebooks()))}
        given = options["list"] or [f"standard:{ask(question, '--list')}"]
        lists = [(code, rulebook) for code, _colon, rulebook in (text.partition(":") for text in given)]
        time_zone = options["time_zone"] or get_localzone_name() or "UTC"
        check_settings(name, time_zone, options["code_page"])
        for code, rulebook in lists:
            check_list(code, rulebook)
        email, password = options["officer"], None
        if not email and sys.stdin.isatty():
            email = ask(_("E-mail address of the first rating officer"), "--officer")
            check_email(email)
            password = self.ask_password()
        elif email:
            check_email(email)

        check_database()
        call_command("migrate", verbosity=0, interactive=False)
        with transaction.atomic():
            found_office(name, lists, time_zone, options["code_page"])
            officer = appoint_official(SYSTEM, email, "", ["officer"], password=password) if email else None
        names = {"name": name, "home": database_location(), "zone": time_zone}
        self.stdout.write(_("Created “%(name)s” in %(home)s, in the time zone %(zone)s.") % names)
        if officer is None:
            self.stdout.write(_("It has no officer yet: serve prints a link for the first one."))
        elif password is None:
            self.stdout.write(
                _("The officer chooses a password at %(link)s") % {"link": password_link(officer.user)}
            )

    def ask_password(self) -> str:
        while True:
            password = getpass(_("Password: "))
            try:
                validate_password(password)
            except ValidationError as error:
                self.stderr.write(" ".join(error.messages))
                continue
            if password == getpass(_("The password again: ")):
                return password
            self.stderr.write(_("The two passwords differ."))


def ask(question: str, option: str) -> str:
    if not sys.stdin.isatty():
        raise ActError(_("%(option)s is missing.") % {"option": option})
    return input(f"{question}: ").strip()
