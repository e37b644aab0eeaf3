from django import template
from django.conf import settings
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def feed_address(path: str) -> str:
    """A calendar's program sends no language, so the address has the reader's."""
    return f"{settings.SITE_URL}{path}?language={get_language()}"


@register.filter
def as_webcal(address: str) -> str:
    return f"webcal:{address.partition(':')[2]}"
