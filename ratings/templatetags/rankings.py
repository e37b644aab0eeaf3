from django import template
from django.conf import settings

from federation.office.current import today
from ratings.lists import sending
from ratings.models import Period

register = template.Library()


@register.inclusion_tag("ratings/lists/before_sending.html", takes_context=True)
def ranking_warning(context: template.Context, period: Period | None) -> dict[str, object]:
    """Name the clubs that this list will not reach, if it is a half-yearly ranking."""
    if not period or not sending.goes_to_clubs(period, today()):
        return {}
    return {
        "period": period,
        "clubs": sending.clubs_without_address(),
        "sends_mail": bool(settings.MAIL_SERVER),
        "user": context["user"],
    }
