"""Finding what was released, and the past lists that were published."""

from datetime import date

from django.db.models import F
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.models import RatingList
from federation.rulebooks.months import label
from players.models import PastList
from ratings.models import Edition

PublishedList = Edition | PastList


def find_list(rating_list: RatingList, month: date | None = None, number: int | None = None) -> PublishedList:
    """As `find_edition`, but a month before the opening list gives its past list."""
    if month is None or month >= (rating_list.opening_month or date.min):
        return find_edition(rating_list, month, number)
    if (past_list := rating_list.past_lists.published().filter(month=month).first()) is None:
        text = _("The %(month)s list has not been released, and no past list of that month is published.")
        raise ActError(text % {"month": label(month)})
    if number is not None:
        text = _("The %(month)s list was imported, so it has no editions.")
        raise ActError(text % {"month": label(month)})
    return past_list


def published_months(rating_list: RatingList) -> list[date]:
    """The newest first."""
    released = rating_list.periods.exclude(edition=None).values_list("month", flat=True)
    return [*released, *rating_list.past_lists.published().reverse().values_list("month", flat=True)]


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
