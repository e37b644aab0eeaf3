"""Appointing the people who sign in."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, Refusal, audit, require_officer
from federation.models import User
from players.models import Club, Official

ROLES = ("arbiter", "secretary", "officer", "board")


def club_of(user: User) -> Club | None:
    return Club.objects.filter(officials__user=user).first()


def check_email(email: str) -> None:
    try:
        validate_email(email)
    except ValidationError:
        raise Refusal(_("“%(email)s” is not an e-mail address.") % {"email": email}) from None


@transaction.atomic
def appoint_official(
    by: Actor, email: str, name: str, roles: list[str], club: Club | None = None, password: str | None = None
) -> Official:
    """Without a password, they choose one through their link."""
    require_officer(by)
    email = email.strip().lower()
    check_email(email)
    if User.objects.filter(email=email).exists():
        raise Refusal(_("%(email)s already has an account.") % {"email": email})
    user = User(email=email, name=name or email, **{f"is_{role}": role in roles for role in ROLES})
    user.set_password(password)
    user.save()
    official = Official.objects.create(user=user, club=club)
    audit(by, gettext_noop("Official appointed"), official, roles=roles, club=club and club.pk)
    return official
