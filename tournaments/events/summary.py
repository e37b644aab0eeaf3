from django.utils.translation import gettext as _

from federation.web.wording import days_in_words
from tournaments.models import Event


def summary_of(event: Event) -> str:
    """One line on an event, for a calendar or a chat."""
    states = {Event.State.CANCELLED.value: _("Cancelled"), Event.State.REFUSED.value: _("Not rated")}
    parts = (
        states.get(event.state),
        days_in_words(event.first_day, event.last_day),
        event.city or event.club,
        event.get_kind_display(),
        event.rating_list,
    )
    return " · ".join(str(each) for each in parts if each)
