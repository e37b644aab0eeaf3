"""The one office, and its day."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from federation.models import Office


def the_office() -> Office:
    return Office.objects.get()


def future() -> datetime:
    """A later stamp shows that a clock is wrong, or was. Two machines' clocks may differ by less."""
    return timezone.now() + timedelta(hours=1)


def today() -> date:
    """Days are calendar days in the office's time zone."""
    return timezone.localdate(timezone=ZoneInfo(the_office().time_zone))
