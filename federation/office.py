"""Founding the office, and keeping its settings and lists."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import SYSTEM, Actor, Refusal, change, locked, require_officer, revise
from federation.identity import check_colour
from federation.models import Office, RatingList
from federation.rulebooks import rulebooks


def the_office() -> Office:
    return Office.objects.get()


def future() -> datetime:
    """A later stamp shows that a clock is wrong, or was. Two machines' clocks may differ by less."""
    return timezone.now() + timedelta(hours=1)


def today() -> date:
    """Days are calendar days in the office's time zone."""
    return timezone.localdate(timezone=ZoneInfo(the_office().time_zone))


def check_settings(name: str, time_zone: str, code_page: str) -> None:
    if not 0 < len(name.strip()) <= 120:
        raise Refusal(_("The office needs a name of at most 120 characters."))
    if time_zone not in available_timezones():
        raise Refusal(_("“%(zone)s” is not a time zone. Write it like Europe/Rome.") % {"zone": time_zone})
    try:
        b"a".decode(code_page)
    except (LookupError, ValueError):
        raise Refusal(
            _("“%(page)s” is not a code page. Write it like cp1252.") % {"page": code_page}
        ) from None


def check_list(code: str, rulebook: str) -> None:
    if not 0 < len(code) <= 30 or slugify(code) != code:
        raise Refusal(
            _("A list's code has up to 30 small letters, digits and hyphens: not “%(code)s”.")
            % {"code": code}
        )
    if rulebook not in rulebooks():
        names = {"rulebook": rulebook, "known": ", ".join(sorted(rulebooks()))}
        raise Refusal(_("There is no rulebook “%(rulebook)s”. Choose from: %(known)s.") % names)


def check_no_office() -> None:
    if existing := Office.objects.first():
        raise Refusal(_("The office “%(name)s” is already here.") % {"name": existing.name})


@transaction.atomic
def found_office(
    name: str, lists: Sequence[tuple[str, str]], time_zone: str, code_page: str = "cp1252"
) -> Office:
    """`lists` are pairs of a code and a rulebook."""
    check_no_office()
    check_settings(name, time_zone, code_page)
    office = Office(pk=1)
    change(
        SYSTEM,
        gettext_noop("Office founded"),
        office,
        name=name.strip(),
        time_zone=time_zone,
        code_page=code_page,
    )
    for code, rulebook in lists:
        add_list(SYSTEM, code=code, name=code.replace("-", " ").capitalize(), rulebook=rulebook)
    return office


@transaction.atomic
def change_office(by: Actor, **settings: object) -> None:
    require_officer(by)
    office = locked(the_office())
    change(by, gettext_noop("Settings changed"), office, **settings)
    check_settings(office.name, office.time_zone, office.code_page)
    check_colour(office.colour)


@transaction.atomic
def add_list(by: Actor, code: str, name: str, rulebook: str, release_by_hand: bool = False) -> RatingList:
    require_officer(by)
    check_list(code, rulebook)
    locked(the_office())
    if RatingList.objects.filter(code=code).exists():
        raise Refusal(_("There is already a list “%(code)s”.") % {"code": code})
    rating_list = RatingList()
    values = {"code": code, "name": name, "rulebook": rulebook, "release_by_hand": release_by_hand}
    change(by, gettext_noop("List added"), rating_list, **values)
    return rating_list


@transaction.atomic
def change_list(by: Actor, rating_list: RatingList, name: str, release_by_hand: bool) -> None:
    require_officer(by)
    change(by, gettext_noop("List changed"), revise(rating_list), name=name, release_by_hand=release_by_hand)
