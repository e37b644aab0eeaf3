"""Two-step sign-in: after the password, a code from an authenticator app."""

from base64 import b32encode
from datetime import timedelta
from urllib.parse import quote, urlencode

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from federation.accounts.acts.passwords import end_access
from federation.accounts.throttle import Limit, limited_failures
from federation.acts import ActError, Actor, audit, locked, require, require_officer
from federation.models import User
from federation.office.current import the_office

QUARTER_HOUR = timedelta(minutes=15)
RECOVERY_CODES_ISSUED = 10


def _devices(user: User) -> "QuerySet[TOTPDevice]":
    devices: QuerySet[TOTPDevice] = TOTPDevice.objects.filter(user=user)
    return devices


def device_of(user: User) -> TOTPDevice | None:
    return _devices(user).filter(confirmed=True).first()


def offered_to(user: User) -> TOTPDevice | None:
    return _devices(user).filter(confirmed=False).first()


@transaction.atomic
def offer(user: User, *, fresh: bool) -> TOTPDevice:
    """Return an unconfirmed device, which takes effect once a code confirms it.

    `fresh` replaces the key that an earlier session was shown.
    """
    require(device_of(locked(user)) is None)
    if fresh:
        _devices(user).delete()
    return offered_to(user) or TOTPDevice.objects.create(user=user, confirmed=False)


def key_text(device: TOTPDevice) -> str:
    return b32encode(device.bin_key).decode()


def key_address(device: TOTPDevice) -> str:
    """The otpauth:// address that the QR code holds."""
    issuer = the_office().name.replace(":", " ")
    query = urlencode({"secret": key_text(device), "issuer": issuer}, quote_via=quote)
    return f"otpauth://totp/{quote(f'{issuer}:{device.user.email}', safe=':@')}?{query}"


def check_code(user: User, code: str, *, confirmed: bool = True) -> TOTPDevice:
    """Check a code from the app, or a recovery code, and return the device. Each code works once.

    Call it outside a transaction, or the error would roll back the count of failed tries.
    """
    code = "".join(code.split()).lower()
    with limited_failures(Limit("code", str(user.pk), 5, QUARTER_HOUR)), transaction.atomic():
        device = _devices(user).select_for_update().filter(confirmed=confirmed).first()
        if device is None or not (device.verify_token(code) or _use_recovery_code(user, code)):
            raise ActError(
                _(
                    "That code is wrong or has already been used. Please type the next one that your app "
                    "shows."
                )
            )
        return device


def recovery_codes(user: User) -> list[str]:
    return list(StaticToken.objects.filter(device__user=user).order_by("pk").values_list("token", flat=True))


def _use_recovery_code(user: User, code: str) -> bool:
    if is_right := any(device.verify_token(code) for device in StaticDevice.objects.filter(user=user)):
        audit(user, gettext_noop("Recovery code used"), user)
    return is_right


def _make_recovery_codes(user: User) -> None:
    StaticDevice.objects.filter(user=user).delete()
    device = StaticDevice.objects.create(user=user)
    StaticToken.objects.bulk_create(
        StaticToken(device=device, token=StaticToken.random_token()) for _each in range(RECOVERY_CODES_ISSUED)
    )


def renew_recovery_codes(user: User, password: str) -> None:
    check_password(user, password)
    with transaction.atomic():
        if device_of(locked(user)) is None:
            raise ActError(_("%(name)s does not use two-step sign-in.") % {"name": user.name})
        _make_recovery_codes(user)
        audit(user, gettext_noop("Recovery codes renewed"), user)


def check_password(user: User, password: str) -> None:
    """Check a signed-in user's password, since somebody else may have found their browser open."""
    with limited_failures(Limit("own password", str(user.pk), 5, QUARTER_HOUR)):
        if not user.check_password(password):
            raise ActError(_("That is not your password."))


def turn_on(user: User, password: str, code: str) -> TOTPDevice:
    require(user.is_active)
    check_password(user, password)
    device = check_code(user, code, confirmed=False)
    with transaction.atomic():
        if not _devices(locked(user)).filter(pk=device.pk).update(confirmed=True):
            raise ActError(_("The key has changed. Please scan the new one."))
        _make_recovery_codes(user)
        end_access(user)
        audit(user, gettext_noop("Two-step sign-in turned on"), user)
    return device


def turn_off(user: User, password: str) -> None:
    check_password(user, password)
    _remove(user, user, gettext_noop("Two-step sign-in turned off"))


def remove_device(by: Actor, user: User) -> None:
    """Turn off two-step sign-in for a colleague who has lost their phone."""
    require_officer(by)
    if by == user:
        raise ActError(
            _("To turn it off for your own account, open “Two-step sign-in” and give your password.")
        )
    _remove(by, user, gettext_noop("Two-step sign-in removed"))


@transaction.atomic
def _remove(by: Actor, user: User, act: str) -> None:
    if device_of(locked(user)) is None:
        raise ActError(_("%(name)s does not use two-step sign-in.") % {"name": user.name})
    _devices(user).delete()
    StaticDevice.objects.filter(user=user).delete()
    end_access(user)
    audit(by, act, user)
