"""The officer's acts on past events. None sends mail."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, account_of, audit, change, lock_and_invalidate, require_officer
from federation.office.current import today
from federation.web.shown import Seen, Shown, confirm
from federation.web.wording import say
from tournaments.events.acts import OPEN_STATES, find_event, lock_event
from tournaments.history.obstacles import OUTSIDERS, obstacles, reason_against
from tournaments.history.past import IN_OPENING_LIST, decisions_to_rate
from tournaments.matching.matcher import remember_spellings
from tournaments.matching.new_members import last_player_key
from tournaments.models import Event, Participant, Report
from tournaments.privacy.lines import refuse_lines_in_doubt
from tournaments.reports import parts
from tournaments.reports.drafts import refresh
from tournaments.reports.preview import Preview
from tournaments.reports.versions import contents, copy_report
from tournaments.review.acts.exceptions import excusable_failures, record_exception

State = Report.State


@transaction.atomic
def keep_as_history(by: Actor, report: Report, seen: Seen = None) -> None:
    """Publish a draft or waiting report of a past event, in place of any earlier version. It is never rated.

    Nobody is enrolled: whoever is clearly not in the register is a guest.
    """
    report = _lock_report(by, report)
    if report.state == State.REPLACED:
        raise ActError(_("This version has since been replaced by a newer one."))
    if report.state not in (State.DRAFT, State.SUBMITTED):
        raise ActError(_("This report is not waiting for a decision."))
    refresh(report)
    if reason := reason_against(report):
        raise ActError(say(reason))
    confirm(seen, lambda: shown_to_keep(report))
    if faults := list(obstacles(Preview(report))):
        raise ActError(*(say(finding.message) for finding in faults))
    refuse_lines_in_doubt(report)
    report.participants.filter(player=None, identity__in=OUTSIDERS).update(
        identity=Participant.Identity.GUEST, is_guest=True, new_member=None, not_up_to=last_player_key()
    )
    versions = report.event.reports.filter(part=report.part).exclude(pk=report.pk)
    versions.filter(state__in=[State.SUBMITTED, State.RETURNED, State.HISTORY]).update(state=State.REPLACED)
    parts.replace_returned(report)
    sent_by = report.sent_by or account_of(by)
    change(by, gettext_noop("Report kept as history"), report, state=State.HISTORY, sent_by=sent_by)
    remember_spellings(report)
    if not report.part:
        _follow_report(by, report.event, report)
    # The officer has changed their mind, so a later version is not led to rating.
    for exception in decisions_to_rate().filter(event=report.event).exclude(reports__state=State.APPROVED):
        change(by, gettext_noop("Exception withdrawn"), exception, withdrawn_on=today())


def _follow_report(by: Actor, event: Event, report: Report) -> None:
    """The calendar has the event's days, and the report is the only place to mend them."""
    if not event.elsewhere and find_event(event.rating_list, event.name, report.first_day) not in (
        None,
        event,
    ):
        raise ActError(_("An event of this name and first day is already registered."))
    played = {name: getattr(report, name) for name in Report.PARTICULARS}
    change(by, gettext_noop("Registration changed"), event, **played)


def shown_to_keep(report: Report) -> Shown:
    return Shown(list(contents(report).elements()), _versions_in_use(report.event))


@transaction.atomic
def rate_after_all(by: Actor, report: Report, reason: str, by_board: bool = False) -> Report:
    """Grant the exception, and return a copy that waits for approval. Until then the event stays history."""
    report = _lock_report(by, report)
    if report.state != State.HISTORY:
        raise ActError(_("This version is not kept as history."))
    if report.event.reports.waiting().filter(part=report.part).exists():
        raise ActError(_("A newer version is waiting for your decision. Open that one."))
    waiting = copy_report(report, state=State.SUBMITTED, sent_by=account_of(by), sent_on=None, reason="")
    for finding in excusable_failures(report.event, IN_OPENING_LIST, waiting):
        record_exception(by, report.event, finding, reason, by_board)
    audit(by, gettext_noop("Report reopened"), waiting, event=report.event_id, version=waiting.version)
    return waiting


def reason_to_stay(event: Event) -> str:
    """Why the event cannot be taken out of the history, or "" if it can."""
    if not event.reports.history().exists():
        return _("This event is not kept as history.")
    if event.reports.approved().exists():
        return _("Other parts of this event are approved for rating. Correct this part instead.")
    return ""


def shown_to_take_out(event: Event) -> Shown:
    return Shown(rest=_versions_in_use(event))


@transaction.atomic
def take_out(by: Actor, event: Event, reason: str, seen: Seen = None) -> None:
    """The event is cancelled, so that it leaves the calendar and its file can be loaded anew."""
    require_officer(by)
    lock_and_invalidate(event.rating_list)
    event = lock_event(by, event)
    if cause := reason_to_stay(event):
        raise ActError(cause)
    confirm(seen, lambda: shown_to_take_out(event))
    for report in event.reports.history():
        act = gettext_noop("Report taken out of the history")
        change(by, act, report, state=State.REPLACED, reason=reason)
    event.reports.filter(state__in=OPEN_STATES).update(state=State.REPLACED)
    change(by, gettext_noop("Event cancelled"), event, state=Event.State.CANCELLED)


def _lock_report(by: Actor, report: Report) -> Report:
    require_officer(by)
    lock_and_invalidate(report.event.rating_list)
    return lock_event(by, report.event).reports.get(pk=report.pk)


def _versions_in_use(event: Event) -> list[int]:
    return sorted(event.reports.exclude(state=State.REPLACED).values_list("version", flat=True))
