from django.conf import settings
from django.contrib.auth.models import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _


def office_language() -> str:
    return str(settings.LANGUAGE_CODE)


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=(username or "").lower())

    def officers(self) -> models.QuerySet["User"]:
        return self.filter(is_officer=True, is_active=True)

    def board(self) -> models.QuerySet["User"]:
        return self.filter(is_board=True, is_active=True)


class User(AbstractBaseUser):
    """An official's account. Players need none."""

    email = models.EmailField(_("e-mail address"), unique=True)
    name = models.CharField(_("name"), max_length=120)
    language = models.CharField(_("language"), max_length=8, default=office_language)
    is_active = models.BooleanField(_("can sign in"), default=True)
    is_arbiter = models.BooleanField(_("arbiter"), default=False)
    is_secretary = models.BooleanField(_("club secretary"), default=False)
    is_officer = models.BooleanField(_("rating officer"), default=False)
    is_board = models.BooleanField(_("board member"), default=False)
    # Changing this ends all sessions and password links. See `end_access` in accounts/acts/passwords.py.
    access_stamp = models.CharField(max_length=32, blank=True, editable=False)
    # Changing this ends only the links that were requested on the public form.
    asked_stamp = models.CharField(max_length=32, blank=True, editable=False)

    USERNAME_FIELD = EMAIL_FIELD = "email"

    PERSONAL = ("name", "email")

    objects = UserManager()

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")
        constraints = [
            models.CheckConstraint(condition=models.Q(email=Lower("email")), name="email_lower_case")
        ]

    def __str__(self) -> str:
        return self.name

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        """Django's hash, with `access_stamp` added."""
        salt = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"
        return salted_hmac(salt, self.password + self.access_stamp, secret, algorithm="sha256").hexdigest()

    @property
    def is_staff(self) -> bool:
        """The officer works in the admin, and the board can read it."""
        return self.is_officer or self.is_board
