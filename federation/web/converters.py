"""The parts of addresses. Text that a converter refuses gives a 404."""

from datetime import date

from django.urls.converters import IntConverter, StringConverter

from federation.rulebooks.months import label, parse_month
from federation.web.ids import DIGITS, parse_id


class IdConverter(IntConverter):
    regex = DIGITS

    def to_python(self, value: str) -> int:
        if (number := parse_id(value)) is None:
            raise ValueError(value)
        return number


class TextConverter(StringConverter):
    regex = r"[^/\x00]+"  # PostgreSQL cannot compare text that holds NUL.


class MonthConverter:
    regex = "[12][0-9]{3}-[01][0-9]"

    def to_python(self, value: str) -> date:
        return parse_month(value)

    def to_url(self, value: date | str) -> str:
        return value if isinstance(value, str) else label(value)
