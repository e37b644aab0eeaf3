"""Opening a list with nobody rated, under a rulebook that gives everybody an entry rating."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, lock_and_invalidate, require_officer
from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.months import add_months, label, month_of
from federation.rulebooks.terms import MonthResult
from ratings.history.storing import changing_past_lists
from ratings.release.acts import period_of
from ratings.release.inputs import gather
from ratings.release.ledger import Computed
from ratings.release.storing import store_edition, store_run

MOST_MONTHS_BACK = 120  # Each month since then has to be released.


def may_open_empty(rating_list: RatingList) -> bool:
    return rating_list.opening_month is None and rating_list.rules.on(today()).gives_entry_ratings


@transaction.atomic
def open_empty_list(by: Actor, rating_list: RatingList, month: date) -> None:
    require_officer(by)
    rating_list, now = lock_and_invalidate(rating_list), month_of(today())
    if not may_open_empty(rating_list):
        raise ActError(_("This list is open already, or its rules need ratings to begin with."))
    if not add_months(now, -MOST_MONTHS_BACK) <= month <= now:
        raise ActError(_("Choose this month, or one of the last ten years."))
    rating_list.opening_month = rating_list.latest_month = month
    with changing_past_lists(rating_list):
        rating_list.save(update_fields=["opening_month", "latest_month"])
    opening = Computed(month, gather(rating_list, month, []), MonthResult(), {}, {})
    period = period_of(rating_list, month)
    store_edition(by, period, store_run(period, opening), opening)
    audit(by, gettext_noop("List opened with nobody rated"), rating_list, month=label(month))
