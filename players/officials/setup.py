"""The link for the first set-up. Only the console shows it, and it works only while there is no officer."""

from django.urls import reverse
from django.utils.crypto import salted_hmac

from federation.models import User


def needs_setup() -> bool:
    return not User.objects.filter(is_officer=True).exists()


def setup_token() -> str:
    return salted_hmac("players.setup", "", algorithm="sha256").hexdigest()[:32]


def setup_path() -> str:
    return reverse("setup", args=[setup_token()])
