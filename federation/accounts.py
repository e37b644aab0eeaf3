"""Officials' accounts, and the links with which they choose a password."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from federation.models import User


def password_path(user: User) -> str:
    """Works once, and for three days."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(user)])


def password_link(user: User) -> str:
    return settings.SITE_URL + password_path(user)
