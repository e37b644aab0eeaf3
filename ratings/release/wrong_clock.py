"""Guards against a wrong system clock.

If too many lists are due at once, the job asks the officer. The officer can also take back releases that are
dated in the future.
"""

from datetime import date

from django.utils.translation import gettext as _

from federation.models import RatingList
from federation.office.current import latest_plausible_time, today
from federation.rulebooks.months import months_from
from federation.web.shown import Shown
from federation.web.wording import day_in_words
from ratings.models import Edition

MONTHS_DUE_BEFORE_ASKING = 3


def releases_by_itself(rating_list: RatingList) -> bool:
    """Automatic releases begin after the officer's first one, so that an archive can be loaded before."""
    return rating_list.latest_month != rating_list.opening_month and not rating_list.release_by_hand


def months_due(rating_list: RatingList) -> list[date]:
    """The unreleased lists whose dates have come."""
    month = rating_list.next_month
    return months_from(month, rating_list.rules.month_in_force(today())) if month else []


def too_many_due(rating_list: RatingList) -> int:
    """The number of lists due, if there are too many for the job to release by itself. Otherwise 0."""
    count = len(months_due(rating_list)) if releases_by_itself(rating_list) else 0
    return count if count >= MONTHS_DUE_BEFORE_ASKING else 0


def released_in_the_future(rating_list: RatingList) -> list[Edition]:
    """All editions from the first month whose release is dated in the future. Later months build on it."""
    editions = Edition.objects.filter(
        period__rating_list=rating_list, period__month__gt=rating_list.opening_month or date.max
    )
    # A later edition may have been dated by another clock, so each month's first edition decides.
    stamps = dict(editions.order_by("-number").values_list("period__month", "released_at"))
    first = min(
        (month for month, stamp in stamps.items() if stamp > latest_plausible_time()), default=date.max
    )
    return list(
        editions.filter(period__month__gte=first)
        .select_related("period__rating_list")
        .order_by("period__month", "number")
    )


def shown(editions: list[Edition]) -> Shown:
    text = _("%(period)s, edition %(number)s")
    return Shown(
        [
            f"{text % {'period': each.period, 'number': each.number}}: {day_in_words(each.released_at)}"
            for each in editions
        ]
    )
