"""Where the old system's time ends."""

from datetime import date

from federation.models import RatingList


def last_past_day(rating_list: RatingList) -> date | None:
    """The opening list's closing day."""
    return rating_list.opening_month and rating_list.rules.closing_day(rating_list.opening_month)


def is_past(rating_list: RatingList, last_day: date) -> bool:
    """Whether an event that ended on this day is counted in the opening list already."""
    return last_day <= (last_past_day(rating_list) or date.min)
