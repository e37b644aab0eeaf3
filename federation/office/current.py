"""The office's row, and the current day and time."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from federation.models import Office


def the_office() -> Office:
    return Office.objects.get()


def latest_plausible_time() -> datetime:
    """An hour from now.

    A later timestamp means that a clock is or was wrong; two machines' clocks may differ by less.
    """
    return timezone.now() + timedelta(hours=1)


def today() -> date:
    """Days are calendar days in the office's time zone."""
    return timezone.localdate(timezone=ZoneInfo(the_office().time_zone))
