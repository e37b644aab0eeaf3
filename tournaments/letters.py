"""The mail that an event's organisers get."""

from collections.abc import Iterator
from datetime import date, timedelta

from django.urls import reverse
from django.utils.translation import gettext_noop as _

from federation.background.mail import Letter, Recipient, write
from federation.models import RatingList, User
from federation.office.current import today
from federation.rulebooks.text import Message
from tournaments.events.deadlines import entry_list_due, part_due
from tournaments.history.past import is_left_to_history
from tournaments.models import Event, Refused, Report

REMINDER_LEAD_TIME = timedelta(days=3)


def to_organisers(
    event: Event, subject: str, body: str, sender: User | None = None, **values: object
) -> Letter:
    if sender is None and (sent := event.reports.exclude(sent_by=None).order_by("version").last()):
        sender = sent.sent_by
    users = [event.registered_by, event.chief.user if event.chief else None, sender]
    to: list[Recipient] = [user for user in users if user and user.is_active]
    path = reverse("events:event", args=[event.pk])
    if event.elsewhere:
        to, path = [event] if event.email else [], reverse("elsewhere", args=[event.token])
    values["event"] = event.name
    return Letter(to, Message(subject, values), Message(body, values), path, event)


def received(report: Report) -> None:
    body = _(
        "The office received your report on %(day)s. You will hear when the rating officer has looked at it."
    )
    write(
        to_organisers(report.event, _("%(event)s: report received"), body, report.sent_by, day=report.sent_on)
    )


def returned(report: Report) -> None:
    body = _("The rating officer has returned your report. Please correct it and send it again:\n\n%(note)s")
    write(
        to_organisers(report.event, _("%(event)s: report returned"), body, report.sent_by, note=report.note)
    )


def approved(report: Report) -> None:
    body = _("Your report is approved. It will count for the list of %(month)s.")
    write(
        to_organisers(
            report.event, _("%(event)s: report approved"), body, report.sent_by, month=report.counts_for
        )
    )


def rated(rating_list: RatingList, month: date, about: str) -> None:
    reports = (
        Report.objects.approved().filter(event__rating_list=rating_list, month=month).exclude(sent_on=None)
    )
    for report in reports.select_related("event__registered_by", "event__chief__user", "sent_by"):
        body = _("The list of %(month)s is out, and your report is in it. Thank you.")
        write(
            to_organisers(report.event, _("%(event)s: rated"), body, report.sent_by, month=month), about=about
        )


def refused(refusal: Refused) -> None:
    body = _("The officer has refused the event:\n\n%(reason)s\n\nYou can appeal to the board until %(day)s.")
    write(
        to_organisers(
            refusal.event,
            _("%(event)s: refused"),
            body,
            reason=refusal.reason,
            day=refusal.last_day_to_appeal,
        )
    )


def appealed(refusal: Refused) -> None:
    subject = Message(_("%(event)s: an appeal for the board"), {"event": refusal.event.name})
    body = Message(_("The organiser appeals against the refusal of this event."))
    write(
        Letter(
            User.objects.board(),
            subject,
            body,
            reverse("desk-events:event", args=[refusal.event_id]),
            refusal.event,
        )
    )


def appeal_decided(refusal: Refused) -> None:
    if refusal.upheld:
        body = _("The board has upheld your appeal:\n\n%(reasons)s")
    else:
        body = _("The board has rejected your appeal. Its decision is final:\n\n%(reasons)s")
    write(to_organisers(refusal.event, _("%(event)s: the board's decision"), body, reasons=refusal.decision))


def reminders() -> Iterator[tuple[str, Letter]]:
    """Yield today's reminders. Each key includes its deadline, so that a new date gets a new reminder."""
    now = today()
    begun = (
        Event.objects.unreported().filter(first_day__lte=now + REMINDER_LEAD_TIME).exclude(registered_on=None)
    )
    for event in begun.select_related("registered_by", "chief__user").prefetch_related("rating_list"):
        if not event.category_rules.owes_report or is_left_to_history(event):
            continue
        if (due := entry_list_due(event)) and now <= due <= now + timedelta(days=1):
            body = _("The entry list is due by %(day)s.")
            yield (
                f"entry list {event.pk} {due}",
                to_organisers(event, _("%(event)s: entry list due"), body, day=due),
            )
        if (due := part_due(event, now)) and now <= due <= now + REMINDER_LEAD_TIME:
            body = _("This month's games are due by %(day)s.")
            yield f"part {event.pk} {due}", to_organisers(event, _("%(event)s: report due"), body, day=due)
        due = event.report_due
        if max(event.last_day, due - REMINDER_LEAD_TIME) <= now <= due and not event.reports.exclude(
            sent_on=None
        ).filter(ends_event=True):
            body = _("The report is due by %(day)s.")
            yield f"report {event.pk} {due}", to_organisers(event, _("%(event)s: report due"), body, day=due)
        elif now > due and event.category_rules.mandatory:
            body = _("This event must be rated, and its report was due by %(day)s. Please send it now.")
            yield (
                f"missing {event.pk} {due}",
                to_organisers(event, _("%(event)s: report missing"), body, day=due),
            )
