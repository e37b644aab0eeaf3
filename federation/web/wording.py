"""Messages, dates and decimals in the reader's language."""

import re
from datetime import date, datetime

from django.utils import timezone
from django.utils.formats import date_format, get_format
from django.utils.translation import get_language, gettext

from federation.files.dates import solar_in_words
from federation.rulebooks.clock.controls import Clock
from federation.rulebooks.outcomes import NamedResult
from federation.rulebooks.text import Listed, Message

# As `rulebooks.text` writes a figure. Not within a longer word, such as the article S6.3.
_DECIMAL = re.compile(r"(?<![\w.])[-+−]?\d+\.\d+(?!\.?\w)")


def with_decimal_sign(text: str) -> str:
    """Give a text's figures the reader's decimal sign. Not for a text that holds names or what was typed."""
    return _DECIMAL.sub(lambda figure: figure[0].replace(".", get_format("DECIMAL_SEPARATOR")), text)


def day_in_words(day: date) -> str:
    """A day in words; in Persian, with the Solar Hijri date too. A datetime gives its day in the office."""
    if isinstance(day, datetime):
        day = timezone.localdate(day)
    words = date_format(day, "DATE_FORMAT")
    return f"{words} ({solar_in_words(day)})" if get_language() == "fa" and 1901 < day.year < 2100 else words


def moment_in_words(moment: datetime) -> str:
    comma = "،" if get_language() == "fa" else ","
    return f"{day_in_words(moment)}{comma} {timezone.localtime(moment):%H:%M}"


def month_in_words(month: date) -> str:
    return date_format(month, "YEAR_MONTH_FORMAT")


def clock_in_words(code: str) -> str:
    return "; ".join(map(say, Clock.from_code(code).in_words())) if code else ""


def say(message: Message) -> str:
    """Translate a message. A date named `month` is shown as a month, and any other date as a day."""
    values = {name: _in_words(name, value) for name, value in message.values.items()}
    for name, value in values.items():
        is_quoted = f"“%({name})s”" in message.text  # It is somebody's own spelling.
        if isinstance(value, str) and _DECIMAL.fullmatch(value) and not is_quoted:
            values[name] = with_decimal_sign(value)
    return gettext(message.text) % values


def _in_words(name: str, value: object) -> object:
    if isinstance(value, Message):
        return say(value)
    if isinstance(value, NamedResult):
        return say(value.message)
    if isinstance(value, Listed):
        return value.in_words(lambda item: _in_words(name, item))
    if isinstance(value, date):
        return month_in_words(value) if name == "month" else day_in_words(value)
    return value


def days_in_words(first: date, last: date) -> str:
    """A range of days in words, without repeating a month or year that both days share."""
    if first == last:
        return day_in_words(first)
    if first.year != last.year or get_language() == "fa":
        return f"{day_in_words(first)} – {day_in_words(last)}"
    dot = "." if get_language() == "de" else ""
    start = f"{first.day}{dot}–" if first.month == last.month else f"{date_format(first, f'j{dot} F')} – "
    return start + day_in_words(last)


def with_details(name: str, *details: object) -> str:
    """Return "name (detail, detail)"."""
    return f"{name} ({', '.join(str(each) for each in details if each)})"
