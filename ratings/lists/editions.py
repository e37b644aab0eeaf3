"""Finding what was released."""

from datetime import date

from django.db.models import F
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.models import RatingList
from federation.rulebooks.months import label
from ratings.models import Edition


def find_edition(rating_list: RatingList, month: date | None = None, number: int | None = None) -> Edition:
    """By default the newest edition of the latest list."""
    month = month or rating_list.latest_month or date.min
    editions = Edition.objects.filter(period__rating_list=rating_list, period__month=month)
    found = {edition.number: edition for edition in editions.select_related("period__rating_list")}
    names = {"month": label(month), "number": number}
    if not found:
        raise ActError(_("The %(month)s list has not been released.") % names)
    if number is not None and number not in found:
        raise ActError(_("The %(month)s list has no edition %(number)s.") % names)
    return found[number or max(found)]


def latest_editions() -> list[Edition]:
    latest = Edition.objects.filter(period__month=F("period__rating_list__latest_month"))
    newest = latest.filter(period__edition=F("pk"))
    return list(newest.select_related("period__rating_list").order_by("period__rating_list"))
