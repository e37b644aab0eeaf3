"""Appointing the people who sign in, changing what they may do, and recording their licences."""

from datetime import date

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.acts.passwords import end_access, mail_invitation, send_password_link
from federation.acts import ActError, Actor, audit, change, locked, require_officer
from federation.models import User
from federation.office.current import the_office, today
from players.models import Club, Licence, Official

ROLES = ("arbiter", "secretary", "officer", "board")


def check_email(email: str) -> None:
    try:
        validate_email(email)
    except ValidationError:
        raise ActError(_("“%(email)s” is not an e-mail address.") % {"email": email}) from None


@transaction.atomic
def appoint_official(
    by: Actor,
    email: str,
    name: str,
    roles: list[str],
    club: Club | None = None,
    password: str | None = None,
    *,
    language: str = settings.LANGUAGE_CODE,
) -> Official:
    """Create an official's account. Without `password`, they choose one through a password link."""
    require_officer(by)
    email = _unused_email(email)
    user = User(email=email, name=name or email, language=language, **_role_flags(roles))
    user.set_password(password)
    user.save()
    official = Official.objects.create(user=user, club=club)
    held = {flag: True for flag, is_held in _role_flags(roles).items() if is_held}
    audit(by, gettext_noop("Official appointed"), user, **held)
    if club:
        audit(by, gettext_noop("Official's club set"), official, club=club.pk)
    return official


@transaction.atomic
def invite_official(
    by: Actor, email: str, name: str, roles: list[str], club: Club | None, language: str
) -> tuple[Official, str]:
    """Appoint and invite an official. Returns the official and the invitation's password link."""
    official = appoint_official(by, email, name, roles, club, language=language)
    return official, send_password_link(by, official.user)


def account_for_captain(by: Actor, email: str, name: str) -> User:
    """The account with this address, or else a new one with no role. The caller checks who may ask."""
    email = email.strip().lower()
    locked(the_office())
    if user := User.objects.filter(email=email).first():
        if name.strip() and not (
            user.has_usable_password() or any(getattr(user, f"is_{role}") for role in ROLES)
        ):
            change(by, gettext_noop("Official changed"), user, name=name)
        return user
    if not name.strip():
        raise ActError(_("Give the captain's name."))
    user = User(email=_unused_email(email), name=name)
    user.set_unusable_password()
    user.save()
    Official.objects.create(user=user)
    audit(by, gettext_noop("Captain's account made"), user)
    mail_invitation(user)
    return user


@transaction.atomic
def change_official(
    by: Actor, official: Official, email: str, name: str, roles: list[str], club: Club | None, language: str
) -> None:
    require_officer(by)
    if "officer" not in roles:
        _check_an_officer_remains(official.user)
    user = locked(official.user)
    details = {"email": _unused_email(email, user), "name": name, "language": language}
    if details["email"] != user.email:  # Earlier links were sent to the old address.
        end_access(user)
    change(by, gettext_noop("Official changed"), user, **details, **_role_flags(roles))
    change(by, gettext_noop("Official's club set"), locked(official), club=club)


@transaction.atomic
def deactivate_official(by: Actor, official: Official) -> None:
    """Sign the official out and block their account. What they did stays under their name."""
    require_officer(by)
    _check_an_officer_remains(official.user)
    change(by, gettext_noop("Official deactivated"), user := locked(official.user), is_active=False)
    end_access(user)


@transaction.atomic
def reactivate_official(by: Actor, official: Official) -> None:
    require_officer(by)
    if not (user := locked(official.user)).is_active:
        end_access(user)  # Version 0.1.0 did not end access on deactivation.
        change(by, gettext_noop("Official reactivated"), user, is_active=True)


def _role_flags(roles: list[str]) -> dict[str, bool]:
    return {f"is_{role}": role in roles for role in ROLES}


def _unused_email(email: str, holder: User | None = None) -> str:
    email = email.strip().lower()
    check_email(email)
    locked(the_office())  # Otherwise two officers could give out one address at once.
    if User.objects.filter(email=email).first() not in (None, holder):
        raise ActError(_("%(email)s already has an account.") % {"email": email})
    return email


def _check_an_officer_remains(leaving: User) -> None:
    # Lock all officers, so that two of them cannot remove each other at once.
    if list(User.objects.officers().select_for_update(no_key=True).order_by("pk")) == [leaving]:
        raise ActError(
            _("%(name)s is the only rating officer. Appoint another first.") % {"name": leaving.name}
        )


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
    """Make today the licence's last day."""
    require_officer(by)
    licence = locked(licence)
    if not licence.covers(today()):
        raise ActError(_("This licence is not in force today. Change its dates instead."))
    change(by, gettext_noop("Licence ended"), licence, last_day=today())


def _check_days(first_day: date, last_day: date | None) -> None:
    if last_day and last_day < first_day:
        raise ActError(_("The last day is before the first day."))
