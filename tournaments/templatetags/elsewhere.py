from collections.abc import Iterable

from django import template

from federation.models import RatingList
from federation.office.current import today
from tournaments.elsewhere.acts import takes_announcements

register = template.Library()


@register.filter
def take_announcements(lists: Iterable[RatingList]) -> bool:
    return any(takes_announcements(each, today()) for each in lists)
