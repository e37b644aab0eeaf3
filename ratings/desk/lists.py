"""Where each rating list stands."""

from typing import NamedTuple

from federation.models import RatingList
from federation.office.current import today
from ratings.importing.acts.empty_list import may_open_empty
from ratings.models import Edition, Period
from ratings.release.acts import disagreeing_reports, next_period, reason_to_wait
from ratings.release.wrong_clock import released_in_the_future, releases_by_itself, too_many_due


class NextList(NamedTuple):
    rating_list: RatingList
    period: Period | None  # None until there is an opening list
    days_to_closing: int
    by_itself: bool
    waits_for: str
    too_many_due: int
    dated_ahead: list[Edition]
    reports_disagree: bool

    @property
    def may_open_empty(self) -> bool:
        return may_open_empty(self.rating_list)

    @property
    def waits_for_officer(self) -> bool:
        if self.period is None or self.days_to_closing >= 0 or self.waits_for:
            return False
        return self.period.on_hold or not self.by_itself


def next_list(rating_list: RatingList) -> NextList:
    period = next_period(rating_list) if rating_list.next_month else None
    days = (period.closing_day - today()).days if period else 0
    waits_for, too_many = reason_to_wait(rating_list), too_many_due(rating_list)
    by_itself = releases_by_itself(rating_list) and not too_many
    return NextList(
        rating_list,
        period,
        days,
        by_itself,
        waits_for,
        too_many,
        released_in_the_future(rating_list),
        by_itself and bool(disagreeing_reports(rating_list)),
    )
