"""Template filters and tags for dates, scores, messages and forms."""

from datetime import date, datetime

from django import template
from django.utils.html import format_html_join
from django.utils.translation import gettext

from federation.rulebooks import text
from federation.web import wording
from federation.web.shown import Shown

register = template.Library()
register.filter("say", wording.say)
register.filter("clock", wording.clock_in_words)
register.filter("until", wording.days_in_words)
register.filter("points", text.points)
register.filter("decimal_sign", wording.with_decimal_sign)


@register.filter
def hundredths(amount: int) -> str:
    return wording.with_decimal_sign(text.hundredths(amount))


@register.filter
def day(value: date | None) -> str:
    return wording.day_in_words(value) if value else ""


@register.filter
def moment(value: datetime | None) -> str:
    return wording.moment_in_words(value) if value else ""


@register.filter
def month(value: date | None) -> str:
    return wording.month_in_words(value) if value else ""


@register.filter
def translated(marked: str) -> str:
    return gettext(marked) if marked else ""


@register.inclusion_tag("federation/web/change.html")
def change(amount: int | None, *, hundredths: bool = False) -> dict[str, object]:
    """A gain or loss, with its sign and colour."""
    if amount is None:
        return {}
    size = wording.with_decimal_sign(text.hundredths(abs(amount))) if hundredths else str(abs(amount))
    return {"amount": amount, "size": size}


@register.simple_tag(takes_context=True)
def seen(context: template.Context, shown: Shown | None = None) -> str:
    """Add hidden fields that record what the page shows, and the form's initial values."""
    carried = {"seen": shown, "seen_values": context.get("filled_with")}
    fields = ((name, each.token) for name, each in carried.items() if each)
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields)
