"""The officer's acts on a report."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, Refusal, audit, change, require_officer, revise
from federation.rulebooks.findings import PASSED
from federation.wording import say
from tournaments import letters, parts
from tournaments.admission import judge_report
from tournaments.events import open_event
from tournaments.guests import mark_guests
from tournaments.matching import remember_spellings
from tournaments.models import Event, GrantedException, Participant, Report
from tournaments.new_members import enrol_new_members
from tournaments.preview import Preview

State = Report.State


def open_submitted(by: Actor, report: Report) -> Report:
    require_officer(by)
    revise(report.event.rating_list)
    report = open_event(by, report.event).reports.get(pk=report.pk)
    if report.state == State.REPLACED:
        raise Refusal(_("This version has since been replaced by a newer one."))
    if report.state != State.SUBMITTED:
        raise Refusal(_("This report is not waiting for a decision."))
    return report


@transaction.atomic
def approve_report(by: Actor, report: Report) -> None:
    report = open_submitted(by, report)
    if report.rated_version:
        raise Refusal(_("An earlier version has been rated. Only a correction can replace it."))
    admit(by, report)
    letters.approved(report)


def admit(by: Actor, report: Report) -> None:
    """Approve a version in place of any earlier one. Call it with its list and event held."""
    enrol_new_members(by, report)
    mark_guests(report)
    parts.mark_games(report)
    if blocking := [
        verdict.finding for verdict in judge_report(Preview(report), warn=False) if verdict.blocks
    ]:
        raise Refusal(*(say(finding.message) for finding in blocking))
    report.event.reports.approved().filter(part=report.part).update(state=State.REPLACED)
    change(by, gettext_noop("Report approved"), report, state=State.APPROVED)
    remember_spellings(report)


def is_clean(report: Report) -> bool:
    """Nothing in it needs the officer's eye: no warning, no guest and nobody chosen by hand."""
    if report.rated_version or report.missed_month:
        return False
    preview = Preview(report)
    automatic = (Participant.Identity.ID, Participant.Identity.NAME)
    return all(entry.identity in automatic for entry in preview.participants) and all(
        verdict.outcome == PASSED for verdict in judge_report(preview)
    )


@transaction.atomic
def approve_together(by: Actor, reports: Collection[Report]) -> None:
    """All of them, or none."""
    # In the order in which every act holds several lists, or two could wait for each other.
    for rating_list in sorted({report.event.rating_list for report in reports}, key=lambda each: each.pk):
        revise(rating_list)
    for report in reports:
        try:
            if not is_clean(open_submitted(by, report)):
                raise Refusal(_("It needs a look before it is approved."))
            approve_report(by, report)
        except Refusal as refusal:
            raise Refusal(f"{report.name}: {refusal}", _("None of the reports was approved.")) from refusal


@transaction.atomic
def rule_on_games(
    by: Actor, report: Report, left_out: Collection[int], reason: str, late_games_count: bool = False
) -> None:
    """Leave out games for force majeure or fair play, or let a decided match's late games count."""
    report = open_submitted(by, report)
    before = list(report.games.filter(left_out=True).values_list("pk", flat=True))
    report.games.update(left_out=False)
    report.games.filter(pk__in=left_out).update(left_out=True)
    act = gettext_noop("Games left out")
    audit(by, act, report, {"games": before}, games=sorted(left_out))
    change(by, gettext_noop("Ruling recorded"), report, late_games_count=late_games_count, note=reason)


@transaction.atomic
def return_report(by: Actor, report: Report, note: str) -> None:
    report = open_submitted(by, report)
    if not note.strip():
        raise Refusal(_("Tell the arbiter what to mend."))
    change(by, gettext_noop("Report returned"), report, state=State.RETURNED, note=note)
    letters.returned(report)


@transaction.atomic
def grant_exception(by: Actor, event: Event, check_name: str, reason: str, by_board: bool = False) -> None:
    require_officer(by)
    event = open_event(by, event)
    if not reason.strip():
        raise Refusal(_("An exception needs a reason."))
    exception = event.exceptions.filter(check_name=check_name).first() or GrantedException()
    values = {"event": event, "check_name": check_name, "reason": reason, "by_board": by_board}
    change(by, gettext_noop("Exception granted"), exception, **values)
