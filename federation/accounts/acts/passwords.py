"""Officials' passwords, and the links with which they choose one."""

import secrets
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.throttle import throttle
from federation.acts import VISITOR, ActError, Actor, audit, locked, require, require_officer
from federation.background.mail import Letter, write
from federation.models import User
from federation.rulebooks.text import Message

HOUR = timedelta(hours=1)
LINK_ISSUED = gettext_noop("Password link issued")
INVITATION = (
    gettext_noop("Your account at the rating office"),
    gettext_noop(
        "Hello %(name)s, you have an account at the rating office. Choose your password with this link, "
        "and then sign in with this e-mail address. The link works once, and for three days."
    ),
)
NEW_PASSWORD = (
    gettext_noop("Choose a new password"),
    gettext_noop(
        "Hello %(name)s, choose a new password with this link. It works once, and for three days. "
        "If you did not ask for it, do nothing: your password stays as it is."
    ),
)


class _IssuedLinks(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{user.access_stamp}"


class _AskedLinks(_IssuedLinks):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)} asked {user.asked_stamp}"


class AnyLink(PasswordResetTokenGenerator):
    def check_token(self, user: Any, token: str | None) -> bool:
        return any(links().check_token(user, token) for links in (_IssuedLinks, _AskedLinks))


def end_access(user: User) -> None:
    """End all of the account's sessions and password links. A view can keep its own with `stay_signed_in`."""
    user.access_stamp = secrets.token_hex(16)
    user.save(update_fields=["access_stamp"])


def password_path(user: User, links: type[PasswordResetTokenGenerator] = _IssuedLinks) -> str:
    """The path of a password link. It works once, and for three days."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[uid, links().make_token(user)])


def password_link(user: User) -> str:
    return settings.SITE_URL + password_path(user)


@transaction.atomic
def issue_password_link(by: Actor, user: User) -> str:
    """Return a new password link. Its holder can take over the account, so issuing it is audited."""
    require_officer(by)
    user = locked(user)
    if not user.is_active:
        raise ActError(_("%(name)s's account is deactivated.") % {"name": user.name})
    end_access(user)
    audit(by, LINK_ISSUED, user)
    return password_link(user)


@transaction.atomic
def send_password_link(by: Actor, user: User) -> str:
    """Returns the link, for the officer to pass on where there is no mail server."""
    link = issue_password_link(by, user)
    _mail_link(user, link.removeprefix(settings.SITE_URL))
    return link


def mail_invitation(user: User) -> None:
    """For a new account that somebody other than the officer has made. They never see the link."""
    _mail_link(user, password_path(user))


def _mail_link(user: User, path: str) -> None:
    if settings.MAIL_SERVER:
        subject, body = NEW_PASSWORD if user.has_usable_password() else INVITATION
        write(Letter([user], Message(subject), Message(body, {"name": user.name}), path))


def ask_for_password_link(email: str, address: str) -> None:
    """Mail a password link. Anyone may ask, and nothing, not even an error, reveals if the account exists.

    It cancels only links that were requested the same way. Otherwise a stranger could lock somebody out.
    """
    email = email.lower()
    throttle("password link from", address, 10, HOUR)
    throttle("password link to", email, 3, HOUR)
    with transaction.atomic():
        if user := User.objects.filter(email=email, is_active=True).select_for_update(no_key=True).first():
            user.asked_stamp = secrets.token_hex(16)
            user.save(update_fields=["asked_stamp"])
            audit(VISITOR, gettext_noop("Password link asked for"), user)
            _mail_link(user, password_path(user, _AskedLinks))


@transaction.atomic
def change_password(user: User, password: str) -> None:
    """Set the password of a user who gave their old one or a link. It ends their other sessions and links."""
    require(user.is_active)
    user.set_password(password)
    user.save(update_fields=["password"])
    audit(user, gettext_noop("Password changed"), user)
