"""Granting and withdrawing an exception. It covers one finding, with the values that it had then."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, change, lock_and_invalidate, require_officer
from federation.office.current import today
from federation.rulebooks.findings import Finding
from federation.web.shown import Seen, Shown, confirm
from federation.web.wording import say
from tournaments.admission.verdicts import Verdict, judge_event, judge_report
from tournaments.events.acts import lock_event
from tournaments.models import Event, GrantedException, Report, stored_values
from tournaments.reports.drafts import refresh_if_open
from tournaments.reports.preview import Preview

State = Report.State


def excusable_failures(event: Event, check: str, report: Report | None = None) -> list[Finding]:
    """Return the findings that an exception would cover.

    They come from `report` if it is given, else from the registration, else from the newest open report.
    """

    def excusable(verdicts: list[Verdict]) -> list[Finding]:
        return [
            each.finding
            for each in verdicts
            if each.blocks and each.finding.check == check and each.finding.excusable
        ]

    if report is None:
        if found := excusable(judge_event(event)):
            return found
        report = event.reports.filter(state__in=[State.DRAFT, State.SUBMITTED]).order_by("version").last()
    return excusable(judge_report(Preview(refresh_if_open(report)), warn=False)) if report else []


def shown(findings: list[Finding]) -> Shown:
    return Shown([say(finding.message) for finding in findings])


@transaction.atomic
def grant_exception(
    by: Actor,
    event: Event,
    check: str,
    reason: str,
    by_board: bool = False,
    report: Report | None = None,
    seen: Seen = None,
) -> None:
    require_officer(by)
    event = lock_event(by, event)
    findings = excusable_failures(event, check, report)
    confirm(seen, lambda: shown(findings))
    if not findings:
        raise ActError(_("This check does not fail, so it needs no exception."))
    for finding in findings:
        record_exception(by, event, finding, reason, by_board)


def record_exception(
    by: Actor, event: Event, finding: Finding, reason: str, by_board: bool = False
) -> GrantedException:
    if not reason.strip():
        raise ActError(_("An exception needs a reason."))
    exception = GrantedException(
        text=finding.message.text, figures=stored_values(finding.message), granted_on=today()
    )
    values = {"event": event, "check_name": finding.check, "reason": reason, "by_board": by_board}
    change(by, gettext_noop("Exception granted"), exception, **values)
    return exception


@transaction.atomic
def withdraw_exception(by: Actor, exception: GrantedException) -> None:
    """A report that was approved under it waits for a decision again."""
    require_officer(by)
    lock_and_invalidate(exception.event.rating_list)
    event = lock_event(by, exception.event)
    exception = event.exceptions.get(pk=exception.pk)
    if exception.withdrawn_on:
        raise ActError(_("This has been done already."))
    if exception.is_final:
        raise ActError(_("The event has been rated under this exception. To undo that, withdraw the event."))
    change(by, gettext_noop("Exception withdrawn"), exception, withdrawn_on=today())
    for report in exception.reports.approved():
        has_successor = event.reports.filter(part=report.part, state=State.SUBMITTED).exists()
        change(
            by,
            gettext_noop("Approval taken back"),
            report,
            state=State.REPLACED if has_successor else State.SUBMITTED,
        )
