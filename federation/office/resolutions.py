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

MONTHS_AHEAD = 37


def amended_figures(rulebook: str, figures: Mapping[str, int]) -> dict[str, int]:
    """Those that differ from the rulebook's own."""
    plain = rulebooks()[rulebook]()
    known = figures_of(plain)
    for name, value in figures.items():
        if name not in known or not known[name].least <= value <= known[name].most:
            raise ActError(
                _("This rulebook cannot have %(name)s at %(value)s.") % {"name": name, "value": value}
            )
    return {name: value for name, value in figures.items() if value != getattr(plain, name)}


def settled_until(rating_list: RatingList) -> date:
    """A list can be released before its date, and its rules are then past too."""
    latest = rating_list.latest_month
    return max(today(), rating_list.rules.list_date(latest)) if latest else today()


def first_day_for(rating_list: RatingList, rulebook: str, month: date) -> date:
    """Where the two rulebooks date a list differently, the earlier day puts that list under the new one."""
    return min(rating_list.rules.list_date(month), rulebooks()[rulebook]().list_date(month))


def first_days(rating_list: RatingList, rulebook: str) -> list[date]:
    """From which a resolution can apply. Only a list can bring a new K, so these are lists' dates."""
    after = max(settled_until(rating_list), rating_list.rules.versions[-1].since)
    days = (first_day_for(rating_list, rulebook, add_months(after, ahead)) for ahead in range(MONTHS_AHEAD))
    return [day for day in days if day > after]
