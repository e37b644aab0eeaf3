"""When the calendar looks wrong the job asks, and the officer can take back what a wrong clock released."""

from datetime import date

from django.utils.translation import gettext as _

from federation.models import RatingList
from federation.office.current import future, today
from federation.rulebooks.months import months_from
from federation.web.shown import Shown
from federation.web.wording import day_in_words
from ratings.models import Edition

TOO_MANY_MONTHS = 3


def releases_by_itself(rating_list: RatingList) -> bool:
    """Only once the officer has released a first list, so that an archive can be loaded in peace."""
    return rating_list.latest_month != rating_list.opening_month and not rating_list.release_by_hand


def months_due(rating_list: RatingList) -> list[date]:
    """The unreleased lists whose dates have come."""
    month = rating_list.next_month
    return months_from(month, rating_list.rules.month_in_force(today())) if month else []


def too_many_due(rating_list: RatingList) -> int:
    """Their number, if the job would have released so many at once."""
    count = len(months_due(rating_list)) if releases_by_itself(rating_list) else 0
    return count if count >= TOO_MANY_MONTHS else 0


def released_in_the_future(rating_list: RatingList) -> list[Edition]:
    """All editions from the first month whose release is stamped so. Later months build on it."""
    editions = Edition.objects.filter(
        period__rating_list=rating_list, period__month__gt=rating_list.opening_month or date.max
    )
    # A correction's edition is stamped by another clock, so each month's first edition decides.
    stamps = dict(editions.order_by("-number").values_list("period__month", "released_at"))
    first = min((month for month, stamp in stamps.items() if stamp > future()), default=date.max)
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
