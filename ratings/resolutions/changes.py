"""What a resolution would change, for the officer to confirm."""

from collections.abc import Iterator, Mapping
from datetime import date

from django.utils.translation import gettext as _

from federation.models import RatingList
from federation.rulebooks import rulebooks
from federation.rulebooks.base import Rulebook
from federation.rulebooks.figures import figures_of
from federation.web.shown import Shown
from federation.web.wording import day_in_words
from ratings.lists.editions import find_edition


def shown(rating_list: RatingList, since: date, rulebook: str, figures: Mapping[str, int]) -> Shown:
    """Compare with the list's last rules, even if those are still to come."""
    old, new = rating_list.rules.on(date.max), rulebooks()[rulebook](**figures)
    begins = _("The new rules begin on %(day)s.") % {"day": day_in_words(since)}
    return Shown([begins, *between(old, new), *_raised_floor(rating_list, old, new)])


def between(old: Rulebook, new: Rulebook) -> Iterator[str]:
    if old.code != new.code:
        yield _change(_("Rulebook"), _(old.title), _(new.title))
    before, after = ({name: getattr(each, name) for name in figures_of(each)} for each in (old, new))
    for name, figure in (figures_of(old) | figures_of(new)).items():
        if before.get(name) != after.get(name):
            yield _change(_(figure.label), before.get(name, "–"), after.get(name, "–"))


def _change(what: str, old: object, new: object) -> str:
    return _("%(what)s: from %(old)s to %(new)s.") % {"what": what, "old": old, "new": new}


def _raised_floor(rating_list: RatingList, old: Rulebook, new: Rulebook) -> Iterator[str]:
    if new.floor <= old.floor or not rating_list.latest_month:
        return
    edition = find_edition(rating_list)
    low = list(edition.entries.filter(rating__lt=new.floor).values_list("rating", flat=True))
    if old.code != new.code:  # A new rulebook may convert the ratings before its floor applies.
        low = [taken[0] if (taken := new.take_over(old, rating)) else rating for rating in low]
    text = (
        _("Players on the current list who would be raised to %(floor)s: %(count)s of %(listed)s.")
        if new.raises_to_floor
        else _("Players on the current list who would lose their rating: %(count)s of %(listed)s.")
    )
    count = sum(rating < new.floor for rating in low)
    yield text % {"floor": new.floor, "count": count, "listed": edition.listed}
