"""The board's resolutions: new figures, or another rulebook, from a future list (S13.1, F0.1)."""

from collections.abc import Mapping
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, Refusal, change, require_officer, revise
from federation.models import RatingList
from federation.office import check_list, today
from federation.rulebooks import rulebooks
from federation.rulebooks.figures import figures_of
from federation.rulebooks.months import add_months
from federation.wording import day_in_words

MONTHS_AHEAD = 37


def amended_figures(rulebook: str, figures: Mapping[str, int]) -> dict[str, int]:
    """Those that differ from the rulebook's own."""
    plain = rulebooks()[rulebook]()
    known = figures_of(plain)
    for name, value in figures.items():
        if name not in known or not known[name].least <= value <= known[name].most:
            raise Refusal(
                _("This rulebook cannot have %(name)s at %(value)s.") % {"name": name, "value": value}
            )
    return {name: value for name, value in figures.items() if value != getattr(plain, name)}


def _settled_until(rating_list: RatingList) -> date:
    """A list can be released before its date, and its rules are then past too."""
    latest = rating_list.latest_month
    return max(today(), rating_list.rules.list_date(latest)) if latest else today()


def _first_day(rating_list: RatingList, rulebook: str, month: date) -> date:
    """Where the two rulebooks date a list differently, the earlier day puts that list under the new one."""
    return min(rating_list.rules.list_date(month), rulebooks()[rulebook]().list_date(month))


def first_days(rating_list: RatingList, rulebook: str) -> list[date]:
    """From which a resolution can apply. Only a list can bring a new K, so these are lists' dates."""
    after = max(_settled_until(rating_list), rating_list.rules.versions[-1].since)
    days = (_first_day(rating_list, rulebook, add_months(after, ahead)) for ahead in range(MONTHS_AHEAD))
    return [day for day in days if day > after]


@transaction.atomic
def enter_resolution(
    by: Actor, rating_list: RatingList, since: date, text: str, rulebook: str, figures: Mapping[str, int]
) -> None:
    """`figures` are all that will differ from the rulebook's own, not only what this resolution changes."""
    require_officer(by)
    rating_list = revise(rating_list)
    check_list(rating_list.code, rulebook)
    last = rating_list.rules.versions[-1]
    if since <= (day := max(_settled_until(rating_list), last.since)):
        raise Refusal(_("The new rules must begin after %(day)s.") % {"day": day_in_words(day)})
    if since != _first_day(rating_list, rulebook, add_months(since, 0)):
        days = (_first_day(rating_list, rulebook, add_months(since, ahead)) for ahead in (0, 1))
        cause = _("The new rules must begin on a list's date, such as %(day)s.")
        raise Refusal(cause % {"day": day_in_words(min(day for day in days if day > since))})
    figures = amended_figures(rulebook, figures)
    if (rulebook, figures) == (last.rulebook, last.figures):
        raise Refusal(_("These are the rules that the list already has."))
    if not text.strip():
        raise Refusal(_("Say which resolution this is."))
    resolution = {"since": since.isoformat(), "rulebook": rulebook, "figures": figures, "text": text}
    change(
        by,
        gettext_noop("Resolution entered"),
        rating_list,
        resolutions=[*rating_list.resolutions, resolution],
    )


@transaction.atomic
def withdraw_resolution(by: Actor, rating_list: RatingList, since: date) -> None:
    require_officer(by)
    rating_list = revise(rating_list)
    if (
        not rating_list.resolutions
        or since != rating_list.rules.versions[-1].since
        or since <= _settled_until(rating_list)
    ):
        raise Refusal(_("Only the last resolution can be withdrawn, and only before it applies."))
    change(by, gettext_noop("Resolution withdrawn"), rating_list, resolutions=rating_list.resolutions[:-1])
