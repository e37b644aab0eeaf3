"""Publishing past lists, and taking them back."""

from collections.abc import Collection, Iterator
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, lock_and_invalidate_all, require_officer
from federation.models import RatingList
from federation.rulebooks.months import label
from federation.web.shown import Seen, Shown, confirm
from players.models import PastList
from players.register.writing import delete_people_no_longer_in_past_lists
from ratings.history.storing import changing_past_lists, reports_from_before_opening


def opening_month_of(rating_list: RatingList) -> date:
    if rating_list.opening_month is None:
        raise ActError(_("This list has no opening list yet. The officer must import the register first."))
    return rating_list.opening_month


def effect_on_reports(rating_list: RatingList) -> Iterator[str]:
    """What a change to the past lists means for events that began before the opening list."""
    reports = reports_from_before_opening(rating_list)
    if waiting := reports.filter(month=None).count():
        text = _("Approved reports that are not rated yet, whose start ratings may change: %(count)s.")
        yield text % {"count": waiting}
    if rated := reports.exclude(month=None).count():
        yield _("Rated reports, which keep the start ratings that they had: %(count)s.") % {"count": rated}


def shown(past_lists: Collection[PastList]) -> Shown:
    text = _("%(list)s. Players: %(count)s")
    return Shown(
        [text % {"list": each, "count": each.listed} for each in past_lists], [each.pk for each in past_lists]
    )


def to_publish(rating_list: RatingList, first: date, last: date) -> list[PastList]:
    return list(rating_list.past_lists.filter(month__range=(first, last), is_published=False))


def to_take_back(rating_list: RatingList, first: date, last: date) -> list[PastList]:
    return list(rating_list.past_lists.filter(month__range=(first, last)))


@transaction.atomic
def publish_past_lists(by: Actor, rating_list: RatingList, first: date, last: date, seen: Seen = None) -> int:
    require_officer(by)
    lock_and_invalidate_all()
    chosen = _confirmed(to_publish(rating_list, first, last), seen)
    PastList.objects.filter(pk__in=[each.pk for each in chosen]).update(is_published=True)
    _audit(by, gettext_noop("Past lists published"), rating_list, chosen)
    return len(chosen)


@transaction.atomic
def take_back_past_lists(
    by: Actor, rating_list: RatingList, first: date, last: date, seen: Seen = None
) -> int:
    """They are deleted, and so are the people who were only in them."""
    require_officer(by)
    lock_and_invalidate_all()
    rating_list = RatingList.objects.get(pk=rating_list.pk)
    chosen = _confirmed(to_take_back(rating_list, first, last), seen)
    with changing_past_lists(rating_list):
        PastList.objects.filter(pk__in=[each.pk for each in chosen]).delete()
    delete_people_no_longer_in_past_lists()
    _audit(by, gettext_noop("Past lists taken back"), rating_list, chosen)
    return len(chosen)


def _confirmed(chosen: list[PastList], seen: Seen) -> list[PastList]:
    if not chosen:
        raise ActError(_("There is no such past list in these months."))
    confirm(seen, lambda: shown(chosen))
    return chosen


def _audit(by: Actor, act: str, rating_list: RatingList, chosen: list[PastList]) -> None:
    audit(
        by,
        act,
        rating_list,
        first=label(chosen[0].month),
        last=label(chosen[-1].month),
        past_lists=len(chosen),
    )
