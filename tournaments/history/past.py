"""Where the old system's time ends."""

from datetime import date

from django.db.models import QuerySet

from federation.models import RatingList
from tournaments.models import Event, GrantedException

IN_OPENING_LIST = "in_opening_list"  # the check that every past event fails


def last_past_day(rating_list: RatingList) -> date | None:
    """The opening list's closing day."""
    return rating_list.opening_month and rating_list.rules.closing_day(rating_list.opening_month)


def is_past(rating_list: RatingList, last_day: date) -> bool:
    """Whether an event that ended on this day is counted in the opening list already."""
    return last_day <= (last_past_day(rating_list) or date.min)


def decisions_to_rate() -> QuerySet[GrantedException]:
    """The exceptions by which the officer lets a past event be rated."""
    return GrantedException.objects.filter(check_name=IN_OPENING_LIST, withdrawn_on=None)


def is_left_to_history(event: Event) -> bool:
    """The event is past, and the officer has not decided to rate it. So no report is owed."""
    return is_past(event.rating_list, event.last_day) and not decisions_to_rate().filter(event=event).exists()
