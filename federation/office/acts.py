"""Founding the office, and changing its settings, logo, lists and resolutions."""

from collections.abc import Mapping, Sequence
from datetime import date
from hashlib import sha256
from zoneinfo import available_timezones

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import SYSTEM, ActError, Actor, change, lock_and_invalidate, locked, require_officer
from federation.models import Logo, Office, RatingList
from federation.office.branding import as_logo, check_colour
from federation.office.current import the_office
from federation.office.resolutions import checked_figures, settled_until
from federation.rulebooks import rulebooks


def check_settings(name: str, time_zone: str, code_page: str) -> None:
    if not 0 < len(name.strip()) <= 120:
        raise ActError(_("The office needs a name of at most 120 characters."))
    if time_zone not in available_timezones():
        raise ActError(_("“%(zone)s” is not a time zone. Write it like Europe/Rome.") % {"zone": time_zone})
    try:
        b"a".decode(code_page)
    except (LookupError, ValueError):
        raise ActError(
            _("“%(page)s” is not a code page. Write it like cp1252.") % {"page": code_page}
        ) from None


def check_list(code: str, rulebook: str) -> None:
    if not 0 < len(code) <= 30 or slugify(code) != code:
        raise ActError(
            _("A list's code has up to 30 small letters, digits and hyphens: not “%(code)s”.")
            % {"code": code}
        )
    if rulebook not in rulebooks():
        names = {"rulebook": rulebook, "known": ", ".join(sorted(rulebooks()))}
        raise ActError(_("There is no rulebook “%(rulebook)s”. Choose from: %(known)s.") % names)


def check_no_office() -> None:
    if existing := Office.objects.first():
        raise ActError(_("The office “%(name)s” is already here.") % {"name": existing.name})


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
def add_list(
    by: Actor,
    code: str,
    name: str,
    rulebook: str,
    release_by_hand: bool = False,
    names: Mapping[str, str] | None = None,
) -> RatingList:
    require_officer(by)
    check_list(code, rulebook)
    locked(the_office())
    if RatingList.objects.filter(code=code).exists():
        raise ActError(_("There is already a list “%(code)s”.") % {"code": code})
    rating_list = RatingList()
    values = {"code": code, "name": name, "rulebook": rulebook, "release_by_hand": release_by_hand}
    change(by, gettext_noop("List added"), rating_list, names=dict(names or {}), **values)
    return rating_list


@transaction.atomic
def change_list(
    by: Actor,
    rating_list: RatingList,
    name: str,
    release_by_hand: bool,
    names: Mapping[str, str] | None = None,
) -> None:
    """`names` are by language. Without them, the list keeps those that it has."""
    require_officer(by)
    rating_list = lock_and_invalidate(rating_list)
    change(
        by,
        gettext_noop("List changed"),
        rating_list,
        name=name,
        names=rating_list.names if names is None else dict(names),
        release_by_hand=release_by_hand,
    )


@transaction.atomic
def change_logo(by: Actor, picture: bytes | None) -> None:
    """Replace the logo, or remove it if `picture` is None."""
    require_officer(by)
    png = b"" if picture is None else as_logo(picture)
    office = locked(Office.objects.get())
    Logo.objects.all().delete()
    if png:
        Logo.objects.create(office=office, png=png)
    change(by, gettext_noop("Logo changed"), office, logo_version=sha256(png).hexdigest()[:12] if png else "")


@transaction.atomic
def enter_resolution(
    by: Actor, rating_list: RatingList, since: date, text: str, rulebook: str, figures: Mapping[str, int]
) -> None:
    """`figures` holds every figure that will differ from the rulebook's default, not only the new changes."""
    require_officer(by)
    rating_list = lock_and_invalidate(rating_list)
    check_list(rating_list.code, rulebook)
    figures = checked_figures(rating_list, since, rulebook, figures)
    if not text.strip():
        raise ActError(_("Give the resolution's number and date."))
    resolution = {"since": since.isoformat(), "rulebook": rulebook, "figures": figures, "text": text}
    change(
        by,
        gettext_noop("Resolution entered"),
        rating_list,
        resolutions=[*rating_list.resolutions, resolution],
    )


@transaction.atomic
def withdraw_resolution(by: Actor, rating_list: RatingList, since: date) -> None:
    require_officer(by)
    rating_list = lock_and_invalidate(rating_list)
    if (
        not rating_list.resolutions
        or since != rating_list.rules.versions[-1].since
        or since <= settled_until(rating_list)
    ):
        raise ActError(_("Only the last resolution can be withdrawn, and only before it applies."))
    change(by, gettext_noop("Resolution withdrawn"), rating_list, resolutions=rating_list.resolutions[:-1])
