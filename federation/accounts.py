"""Officials' passwords, and the links with which they choose one."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, Refusal, audit, require, require_officer
from federation.mail import Letter, write
from federation.models import User
from federation.rulebooks.text import Message
from federation.throttle import throttle

HOUR = timedelta(hours=1)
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


def password_path(user: User) -> str:
    """Works once, and for three days."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(user)])


def password_link(user: User) -> str:
    return settings.SITE_URL + password_path(user)


@transaction.atomic
def issue_password_link(by: Actor, user: User) -> str:
    """Whoever holds the link can take the account, so the trail says who was given one."""
    require_officer(by)
    if not user.is_active:
        raise Refusal(_("%(name)s's account is deactivated.") % {"name": user.name})
    audit(by, gettext_noop("Password link issued"), user)
    return password_link(user)


@transaction.atomic
def send_password_link(by: Actor, user: User) -> str:
    """Returns the link, for the officer to pass on where there is no mail server."""
    link = issue_password_link(by, user)
    if settings.MAIL_SERVER:
        subject, body = NEW_PASSWORD if user.has_usable_password() else INVITATION
        write(Letter([user], Message(subject), Message(body, {"name": user.name}), password_path(user)))
    return link


def ask_for_password_link(email: str, address: str) -> None:
    """Anyone may ask. Nothing, not even a refusal, tells them whether the account exists."""
    email = email.lower()
    throttle("password link from", address, 10, HOUR)
    throttle("password link to", email, 3, HOUR)
    if user := User.objects.filter(email=email, is_active=True).first():
        send_password_link(None, user)


@transaction.atomic
def change_password(user: User, password: str) -> None:
    """For someone who has shown their old password or their link. It ends their other sessions and links."""
    require(user.is_active)
    user.set_password(password)
    user.save(update_fields=["password"])
    audit(user, gettext_noop("Password changed"), user)
