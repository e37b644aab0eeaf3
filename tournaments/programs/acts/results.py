"""A program's acts: posting a file, and sending its draft. Both end in the arbiter's acts."""

from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext as _

from federation.acts import Actor
from tournaments.models import Event, ProgramToken, Report
from tournaments.programs.acts.tokens import lock_event_of, program_with
from tournaments.programs.errors import CodedError
from tournaments.programs.origin import is_persons_work, report_of_file
from tournaments.programs.sending import fingerprint_of, needs
from tournaments.reports.acts import submit_report, upload_report
from tournaments.reports.drafts import refresh
from tournaments.reports.parts import cover_choices
from tournaments.reports.preview import Preview
from tournaments.review.checked import Checked

State = Report.State


class _PostedMeanwhile(Exception):
    def __init__(self, report: Report) -> None:
        self.report = report


def post_results(token: ProgramToken, file_name: str, data: bytes, covers: str) -> Report:
    """Read the file into a draft, unless it has given a report already."""

    def lock(_by: Actor, _event: Event) -> Event:
        event = lock_event_of(token)
        if report := report_of_file(event, sha256(data).hexdigest(), covers):
            raise _PostedMeanwhile(report)
        refuse_to_replace_persons_work(event)
        return event

    by, chosen = program_with(token), chosen_covers(token.event, covers)
    try:
        return upload_report(by, token.event, file_name, data, chosen, lock=lock)
    except _PostedMeanwhile as posted:
        return posted.report


def chosen_covers(event: Event, covers: str) -> str:
    """As in the form, it need not be named if there is only one choice."""
    choices = list(dict(cover_choices(event)))
    if not covers and len(choices) == 1:
        return choices[0]
    if covers not in choices:
        text = _("Say in the field “covers” what the file covers: %(choices)s.")
        raise CodedError("bad_request", text % {"choices": ", ".join(choices)})
    return covers


def refuse_to_replace_persons_work(event: Event) -> None:
    if (draft := event.reports.filter(state=State.DRAFT).first()) and is_persons_work(draft):
        text = _("A person has entered or changed draft %(version)s. They must send or discard it first.")
        raise CodedError("draft_in_use", text % {"version": draft.version})


@transaction.atomic
def send_results(token: ProgramToken, fingerprint: str) -> Report:
    """Send the draft that the program has read. Asking again, after a lost answer, changes nothing."""
    event, by = lock_event_of(token), program_with(token)
    for report in event.reports.filter(state__in=[State.DRAFT, State.SUBMITTED]).order_by("-version"):
        refresh(report)
        if fingerprint_of(report) != fingerprint:
            continue
        if report.state == State.DRAFT:
            if missing := needs(by, Checked(Preview(report))):
                raise CodedError("needs_answer", *(need.text for need in missing))
            submit_report(by, report)
        return event.reports.get(pk=report.pk)
    raise CodedError("changed", _("No draft has this fingerprint now. Read the results again."))
