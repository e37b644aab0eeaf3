from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from federation.acts import SYSTEM
from federation.commands import OfficeCommand, list_named, month_argument
from federation.rulebooks.months import label
from ratings.release.acts import publish_through


class Command(OfficeCommand):
    help = "Release each list not yet released, up to a month, and the editions that corrections call for."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--list", required=True, metavar="CODE")
        parser.add_argument("--through", required=True, type=month_argument, metavar="YYYY-MM")

    def handle(self, *args: Any, **options: Any) -> None:
        edition, rating_list = None, list_named(options["list"])
        held = set(rating_list.periods.filter(on_hold=True).values_list("pk", flat=True))
        for edition in publish_through(SYSTEM, rating_list, options["through"]):
            values = {
                "month": label(edition.period.month),
                "number": edition.number,
                "players": edition.ranked,
            }
            self.stdout.write(
                _("Released %(month)s, edition %(number)s: %(players)s active players.") % values
            )
            if edition.period_id in held:
                self.stdout.write(_("The %(month)s list was on hold, and is released all the same.") % values)
        if edition is None:
            self.stdout.write(_("There was nothing to release."))
