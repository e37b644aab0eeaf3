"""The board's resolutions: new figures, or another rulebook, from a future list (S13.1, F0.1)."""

from collections.abc import Mapping
from datetime import date

from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks import rulebooks
from federation.rulebooks.figures import figures_of
from federation.rulebooks.months import add_months
from federation.web.wording import day_in_words

MONTHS_AHEAD = 37


def amended_figures(rulebook: str, figures: Mapping[str, int]) -> dict[str, int]:
    """Check the figures' bounds, and return those that differ from the rulebook's defaults."""
    defaults = rulebooks()[rulebook]()
    known = figures_of(defaults)
    for name, value in figures.items():
        if name not in known or not known[name].least <= value <= known[name].most:
            raise ActError(
                _("This rulebook does not allow the value %(value)s for %(name)s.")
                % {"name": name, "value": value}
            )
    return {name: value for name, value in figures.items() if value != getattr(defaults, name)}


def settled_until(rating_list: RatingList) -> date:
    """The last day whose rules can no longer change: today, or the date of a list that was released early."""
    latest = rating_list.latest_month
    return max(today(), rating_list.rules.list_date(latest)) if latest else today()


def first_day_for(rating_list: RatingList, rulebook: str, month: date) -> date:
    """The day on which a new rulebook must begin in order to apply to this month's list.

    If the old and the new rulebook date the list differently, this is the earlier of the two days.
    """
    return min(rating_list.rules.list_date(month), rulebooks()[rulebook]().list_date(month))


def first_days(rating_list: RatingList, rulebook: str) -> list[date]:
    """The days from which a resolution can apply. They are lists' dates, as only a list can bring a new K."""
    after = max(settled_until(rating_list), rating_list.rules.versions[-1].since)
    days = (first_day_for(rating_list, rulebook, add_months(after, ahead)) for ahead in range(MONTHS_AHEAD))
    return [day for day in days if day > after]


def checked_figures(
    rating_list: RatingList, since: date, rulebook: str, figures: Mapping[str, int]
) -> dict[str, int]:
    """Check that the list can have these rules from this day, and return the figures to store."""
    last = rating_list.rules.versions[-1]
    if since <= (day := max(settled_until(rating_list), last.since)):
        raise ActError(_("The new rules must begin after %(day)s.") % {"day": day_in_words(day)})
    if since != first_day_for(rating_list, rulebook, add_months(since, 0)):
        days = (first_day_for(rating_list, rulebook, add_months(since, ahead)) for ahead in (0, 1))
        cause = _("The new rules must begin on a list's date, such as %(day)s.")
        raise ActError(cause % {"day": day_in_words(min(day for day in days if day > since))})
    figures = amended_figures(rulebook, figures)
    if (rulebook, figures) == (last.rulebook, last.figures):
        raise ActError(_("These are the rules that the list already has."))
    return figures
