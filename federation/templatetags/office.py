"""Filters for the office's figures."""

from datetime import date

from django import template
from django.utils.translation import gettext

from federation import wording
from federation.rulebooks import text

register = template.Library()
register.filter("say", wording.say)
register.filter("clock", wording.clock_in_words)
register.filter("until", wording.days_in_words)
register.filter("points", text.points)
register.filter("hundredths", text.hundredths)


@register.filter
def day(value: date | None) -> str:
    return wording.day_in_words(value) if value else ""


@register.filter
def month(value: date | None) -> str:
    return wording.month_in_words(value) if value else ""


@register.filter
def translated(marked: str) -> str:
    return gettext(marked) if marked else ""


@register.inclusion_tag("parts/change.html")
def change(amount: int | None, *, hundredths: bool = False) -> dict[str, object]:
    """A gain or loss, with its sign and colour."""
    if amount is None:
        return {}
    size = text.hundredths(abs(amount)) if hundredths else str(abs(amount))
    return {"amount": amount, "size": size}
