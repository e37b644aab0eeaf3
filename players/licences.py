"""Recording arbiters' licences."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, Refusal, change, locked, require_officer
from federation.office.current import today
from players.models import Licence, Official


@transaction.atomic
def add_licence(
    by: Actor, official: Official, title: str, number: str, first_day: date, last_day: date | None
) -> Licence:
    require_officer(by)
    _check_days(first_day, last_day)
    licence = Licence(official=official)
    values = {"title": title, "number": number, "first_day": first_day, "last_day": last_day}
    change(by, gettext_noop("Licence added"), licence, official=official, **values)
    return licence


@transaction.atomic
def change_licence(
    by: Actor, licence: Licence, title: str, number: str, first_day: date, last_day: date | None
) -> None:
    require_officer(by)
    _check_days(first_day, last_day)
    values = {"title": title, "number": number, "first_day": first_day, "last_day": last_day}
    change(by, gettext_noop("Licence changed"), locked(licence), **values)


@transaction.atomic
def end_licence(by: Actor, licence: Licence) -> None:
    """Today becomes its last day."""
    require_officer(by)
    licence = locked(licence)
    if not licence.covers(today()):
        raise Refusal(_("This licence is not in force today. Change its dates instead."))
    change(by, gettext_noop("Licence ended"), licence, last_day=today())


def _check_days(first_day: date, last_day: date | None) -> None:
    if last_day and last_day < first_day:
        raise Refusal(_("The last day is before the first day."))
