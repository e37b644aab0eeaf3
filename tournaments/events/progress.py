"""Where an event stands, and what is due next."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from federation.rulebooks.findings import Facts
from federation.rulebooks.months import add_months, month_of
from federation.rulebooks.text import Message
from tournaments.models import Event, Refused, Report

State = Report.State


class Progress(NamedTuple):
    shown: Event | Report  # the event or report whose state is displayed
    next_step: Message | None = None
    is_late: bool = False


def entry_list_due(event: Event) -> date | None:
    needed = (
        "entry_list" in event.rulebook.asks and not event.category_rules.mandatory and not event.elsewhere
    )
    return event.schedule.get(1, event.first_day) if needed and not event.entry_list_on else None


def part_due(event: Event, today: date) -> date | None:
    """The next closing day, if the event must report monthly and has sent nothing this month."""
    facts = Facts(event.kind, event.first_day, event.last_day, event.rounds, None, is_league=event.is_league)
    closing_day = event.rating_list.rules.closing_day(add_months(month_of(today), 1))
    if (
        not event.rulebook.reports_monthly(facts)
        or not event.first_day <= today <= closing_day < event.last_day
    ):
        return None
    return (
        None
        if any((report.sent_on or date.min) >= month_of(today) for report in event.reports.all())
        else closing_day
    )


def _after_refusal(refused: Refused, today: date) -> Message | None:
    if refused.appealed_on:
        return Message(_("The appeal is with the board.")) if refused.upheld is None else None
    if today <= refused.last_day_to_appeal:
        return Message(_("You can appeal to the board until %(day)s."), {"day": refused.last_day_to_appeal})
    return None


def progress(event: Event, today: date) -> Progress:
    if event.state == Event.State.REFUSED:
        return Progress(event, _after_refusal(event.refused, today))
    if event.state != Event.State.REGISTERED:
        return Progress(event)
    reports = sorted(
        (each for each in event.reports.all() if each.state != State.REPLACED), key=lambda each: each.version
    )
    shown = reports[-1] if reports else event
    if returned := next((report for report in reports if report.state == State.RETURNED), None):
        return Progress(returned, Message(_("Mend the report and send it again.")))
    if last := next(
        (each for each in reversed(reports) if each.ends_event and each.state != State.DRAFT), None
    ):
        if last.state != State.APPROVED:
            return Progress(last)
        text = (
            _("Rated in the list of %(month)s.")
            if last.month
            else _("It will count for the list of %(month)s.")
        )
        return Progress(last, Message(text, {"month": last.counts_for}))
    if not event.category_rules.owes_report:
        return Progress(shown)
    if (due := entry_list_due(event)) and today <= due:
        return Progress(shown, Message(_("The entry list is due by %(day)s."), {"day": due}))
    if due := part_due(event, today):
        return Progress(shown, Message(_("This month's games are due by %(day)s."), {"day": due}))
    is_late = today > event.report_due
    text = _("The report was due by %(day)s.") if is_late else _("The report is due by %(day)s.")
    return Progress(shown, Message(text, {"day": event.report_due}), is_late)
