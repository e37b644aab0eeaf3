"""When the opening list moves, events change sides. None may be rated twice, and none may go unrated."""

from collections.abc import Iterator
from datetime import date

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, change
from federation.models import RatingList
from tournaments.history.past import decisions_to_rate
from tournaments.models import Report

State = Report.State


def become_past(rating_list: RatingList, month: date) -> QuerySet[Report]:
    """The approved reports that an opening list of this month counts, unless the officer said otherwise."""
    unrated = Report.objects.approved().filter(event__rating_list=rating_list, month=None)
    ended = unrated.filter(last_day__lte=rating_list.rules.closing_day(month))
    return ended.exclude(scope=Report.Scope.ACTIVITY).exclude(event__in=decisions_to_rate().values("event"))


def no_longer_past(rating_list: RatingList, month: date) -> QuerySet[Report]:
    history = Report.objects.history().filter(event__rating_list=rating_list)
    return history.filter(last_day__gt=rating_list.rules.closing_day(month))


def describe_moved_events(rating_list: RatingList, month: date) -> Iterator[str]:
    if count := become_past(rating_list, month).count():
        yield _(
            "Approved reports that ended before this list closed: %(count)s. This list counts them already, "
            "so they become history, and are not rated."
        ) % {"count": count}
    if count := no_longer_past(rating_list, month).count():
        yield _(
            "Reports in the history that ended after this list closed: %(count)s. This list does not count "
            "them, so they go to the desk. Approve them before the next list is released."
        ) % {"count": count}


def move_events(by: Actor, rating_list: RatingList, month: date) -> None:
    """Call this with the list locked, when its opening list is stored."""
    for report in become_past(rating_list, month):
        change(by, gettext_noop("Report kept as history"), report, state=State.HISTORY)
    for report in no_longer_past(rating_list, month):
        has_successor = report.event.reports.waiting().filter(part=report.part).exists()
        state = State.REPLACED if has_successor else State.SUBMITTED
        change(by, gettext_noop("Report taken out of the history"), report, state=state)
