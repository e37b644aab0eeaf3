"""Limits on how often anyone may try something, counted in the database for all processes."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import NamedTuple

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.models import Tally
from federation.office.current import latest_plausible_time


class Limit(NamedTuple):
    scope: str
    key: str
    tries: int
    per: timedelta


def _hashed(scope: str, key: str) -> str:
    return salted_hmac(f"federation.throttle.{scope}", key, algorithm="sha256").hexdigest()


@contextmanager
def limited_failures(*limits: Limit) -> Iterator[None]:
    """Limit how often the block may fail.

    Each try is counted first, so that simultaneous tries cannot pass the limit. A success is then subtracted.
    """
    for limit in limits:
        throttle(*limit)
    yield
    give_back(*limits)


def give_back(*limits: Limit) -> None:
    keys = [_hashed(limit.scope, limit.key) for limit in limits]
    Tally.objects.filter(key__in=keys, tries__gt=0).update(tries=F("tries") - 1)


def throttle(scope: str, key: str, limit: int, per: timedelta) -> None:
    """Count a try, and raise an error once it is over the limit. Call it outside the act's transaction."""
    now = timezone.now()
    Tally.objects.filter(ends_at__lte=now).delete()
    hashed = _hashed(scope, key)
    Tally.objects.filter(
        key=hashed, ends_at__gt=latest_plausible_time() + per
    ).delete()  # written while the clock was wrong
    tally, _is_new = Tally.objects.get_or_create(key=hashed, defaults={"ends_at": now + per})
    if not Tally.objects.filter(pk=tally.pk, tries__lt=limit).update(tries=F("tries") + 1):
        wait = timeuntil(tally.ends_at + timedelta(seconds=59), now)  # Rounded up to a minute.
        raise ActError(_("Too many attempts. Please try again in %(time)s.") % {"time": wait})


def mailbox_of(address: str) -> str:
    """A key for limiting mail. Providers deliver name+anything to name, and some ignore dots."""
    name, _at, host = address.casefold().rpartition("@")
    mailbox, _plus, _suffix = name.partition("+")
    return f"{mailbox.replace('.', '')}@{host.replace('googlemail.', 'gmail.')}"


def client_address(request: HttpRequest) -> str:
    """The client's IP address.

    Each of our proxies appends its caller to X-Forwarded-For; earlier entries may be forged.
    """
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    hop = hops[-1 - settings.PROXY_COUNT] if len(hops) > settings.PROXY_COUNT else ""
    try:
        address = ip_address(hop.strip())
    except ValueError:
        return str(hops[-1])
    if isinstance(address, IPv6Address):  # One household has a whole /64.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
