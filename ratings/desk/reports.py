"""The desk's events and reports, each with its next step."""

from typing import NamedTuple

from django.db.models import Q

from federation.models import User
from federation.office.current import today
from federation.rulebooks.text import Message
from federation.web.shown import Shown
from tournaments.history.past import is_left_to_history
from tournaments.models import Event, Refused, Report
from tournaments.next_step import Step, next_step
from tournaments.reports.drafts import refresh_if_open
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import shown_on_the_desk
from tournaments.review.checked import Checked


class Waiting(NamedTuple):
    report: Report
    step: Step
    reasons_to_look: list[Message]
    shown: Shown | None  # only of a clean report, which can be approved from the desk
    is_for_history: bool


def events_and_reports(user: User, most: int) -> dict[str, object]:
    """The context of the templates in ratings/desk/reports/."""
    waiting = Report.objects.waiting().select_related("event__rating_list", "event__club")
    rows = [_waiting(user, Checked(Preview(refresh_if_open(report)))) for report in waiting[:most]]
    appealed = [refused.event for refused in Refused.objects.under_appeal().select_related("event")]
    return {
        "waiting": rows,
        "waiting_count": waiting.count(),
        "any_clean": any(row.shown for row in rows),
        "overdue": [(event, next_step(user, event, may_act=user.is_officer)) for event in _overdue()[:most]],
        "appeals": [(event, next_step(user, event, may_act=user.is_officer)) for event in appealed],
    }


def _waiting(user: User, checked: Checked) -> Waiting:
    report, reasons = checked.report, list(checked.reasons_to_look())
    step = next_step(user, report.event, may_act=user.is_officer)
    shown = None if reasons else shown_on_the_desk(checked.preview)
    return Waiting(report, step._replace(of=report), reasons, shown, checked.is_for_history)


def _overdue() -> list[Event]:
    """Those that must be rated come first."""
    now = today()
    # A returned part still owes its games, even once the last part is in.
    returned = Report.objects.filter(state=Report.State.RETURNED, scope=Report.Scope.PART).values("event")
    owing = Q(pk__in=Event.objects.unreported()) | Q(pk__in=returned, state=Event.State.REGISTERED)
    ended = Event.objects.filter(owing, last_day__lt=now).order_by("last_day")
    overdue = [
        event
        for event in ended.prefetch_related("rating_list", "reports")
        if event.category_rules.owes_report and event.report_due < now
        if not is_left_to_history(event)
    ]
    return sorted(overdue, key=lambda event: not event.category_rules.mandatory)
