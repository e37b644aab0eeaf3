"""The office of the fault tests, on the real calendar. `python -m tests.faults.story` founds it.

Under fide-2014 this month's list is due on every day of the month. Last month's is out.
"""

import os
from datetime import UTC, datetime, time, timedelta

import django
import time_machine
from django.core.management import call_command

from federation.rulebooks.months import add_months

NOW = datetime.now(UTC)
ZONE = f"Etc/GMT{NOW.hour - 12:+d}"  # It is about noon there, so that no month ends during a test.
OPENING, LAST_MONTH, THIS_MONTH = (add_months(NOW.date().replace(day=1), back) for back in (-2, -1, 0))
OFFICER = "olga@example.org"

# Keys of the events, and of their reports. All are the cast's four players and six games.
RATED = 1  # in last month's list
APPROVED = 2  # for this month's
SENT_FOR_SECOND_LIST = 3
SENT = 4
UNREPORTED = 5


def days(month, first):
    return {"first_day": month.replace(day=first), "last_day": month.replace(day=first + 2)}


def on(day):
    return time_machine.travel(datetime.combine(day, time(12), UTC))


def found():
    from federation.acts import SYSTEM
    from federation.models import Mail, RatingList
    from federation.office.acts import found_office
    from players.officials.acts import appoint_official
    from ratings.importing.acts.opening import import_register
    from tests import cast

    def play(step, name, month, first, ids=(1, 2, 3, 4), **details):
        event = cast.register(name=name, **days(month, first), **details)
        with on(event.last_day + timedelta(days=1)):
            step(event, ids=ids)

    with on(OPENING):
        found_office("Valley Chess Federation", [("standard", "fide-2014"), ("second", "fide-2014")], ZONE)
        appoint_official(SYSTEM, OFFICER, "Olga Orme", ["officer"], None, cast.PASSWORD)
        for rating_list in RatingList.objects.all():
            import_register(SYSTEM, rating_list, OPENING, cast.REGISTER.encode())
    play(cast.approved, "Rook Open", OPENING, 10)
    with on(LAST_MONTH):
        cast.publish(LAST_MONTH)
    play(cast.approved, "Knight Open", LAST_MONTH, 3)
    # Other pairings, or they would look like copies and not be clean.
    second = RatingList.objects.get(code="second")
    play(cast.submitted, "Bishop Open", LAST_MONTH, 8, (4, 3, 2, 1), rating_list=second)
    play(cast.submitted, "Queen Open", LAST_MONTH, 13, (2, 4, 1, 3))
    cast.register(name="King Open", **days(LAST_MONTH, 18))
    Mail.objects.all().delete()  # Some would be too old to send, depending on the day.


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "federation.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    found()
