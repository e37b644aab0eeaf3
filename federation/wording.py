"""Marked messages in the reader's language."""

from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext

from federation.rulebooks.clock import Clock
from federation.rulebooks.text import Message


def day_in_words(day: date) -> str:
    return date_format(day, "j F Y")


def month_in_words(month: date) -> str:
    return date_format(month, "YEAR_MONTH_FORMAT")


def clock_in_words(code: str) -> str:
    return "; ".join(map(say, Clock.from_code(code).in_words())) if code else ""


def say(message: Message) -> str:
    """A figure named `month` is shown as a month, any other date as a day."""
    return gettext(message.text) % {name: _figure(name, value) for name, value in message.figures.items()}


def _figure(name: str, value: object) -> object:
    if isinstance(value, Message):
        return say(value)
    if isinstance(value, date):
        return month_in_words(value) if name == "month" else day_in_words(value)
    return value


def days_in_words(first: date, last: date) -> str:
    """What the two days share is said once."""
    if first == last:
        return day_in_words(first)
    if first.year != last.year:
        return f"{day_in_words(first)} – {day_in_words(last)}"
    start = f"{first.day}–" if first.month == last.month else f"{date_format(first, 'j F')} – "
    return start + day_in_words(last)
