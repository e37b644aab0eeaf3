"""An event's next step. It judges no report, so that a list of events stays quick."""

from collections.abc import Sequence

from django.utils.translation import gettext_noop as _

from federation.acts import has_role
from federation.rulebooks.findings import Finding
from federation.rulebooks.terms import TEAM
from federation.rulebooks.text import Message
from tournaments.admission.eligibility import MAY_NOT_PLAY
from tournaments.events.deadlines import entry_list_due, part_due
from tournaments.history.past import is_left_to_history
from tournaments.leagues.duties import report_due
from tournaments.leagues.matches import matches_of
from tournaments.models import Event, Report
from tournaments.next_step.steps import Step, Viewer, settled

State = Report.State
RESULTS = ("upload", "by_hand")


def step_of_event(viewer: Viewer, event: Event) -> Step:
    if event.state == Event.State.CANCELLED:
        return Step(event, Message(_("The event is cancelled.")))
    if event.state == Event.State.REFUSED:
        return _after_refusal(viewer, event)
    reports = [each for each in event.reports.all() if each.state != State.REPLACED]
    reports.sort(key=lambda each: each.version)
    if step := step_to_open_report(viewer, reports):
        return step
    if step := _of_league(viewer, event):
        return step
    if last := next((each for each in reversed(reports) if each.ends_event), None):
        return settled(last)
    step = _what_is_owed(viewer, event, has_parts=bool(reports))
    waiting = (
        each for each in reports if each.state == State.SUBMITTED
    )  # An approved part is not the event.
    return step._replace(of=next(waiting, event), buttons=step.buttons if viewer.may_act else ())


def _of_league(viewer: Viewer, event: Event) -> Step | None:
    if not (viewer.may_act and event.kind == TEAM and hasattr(event, "league")):
        return None
    league = event.league
    matches = matches_of(league)
    if any(each.needs_organiser(viewer.today) for each in matches):
        return Step(
            event, Message(_("A match has no card, or its captains have not agreed on it.")), ("league",)
        )
    if duty := report_due(league, matches, viewer.today):
        return Step(event, duty.text, ("league",), viewer.today > event.report_due)
    if any(each.ends_event and each.state != State.REPLACED for each in event.reports.all()):
        return None
    if not league.has_fixtures:
        return Step(event, Message(_("Enter a card for each team match, then make the report.")), ("league",))
    if not matches:
        return Step(event, Message(_("Enter the teams, and draw the fixtures.")), ("league",))
    return Step(event, Message(_("The league is under way. Its captains enter the results.")))


def after_failed_checks(viewer: Viewer, step: Step, failures: Sequence[Finding]) -> Step:
    """Until results are due, a registration that has failed a check is the next thing to settle."""
    failures = [
        each for each in failures if each.check not in step.buttons
    ]  # The entry list has its own step.
    is_before_results = step.buttons in ((), ("entry_list",), ("league",)) and isinstance(step.of, Event)
    if not (failures and is_before_results and viewer.may_act):
        return step
    if failures[0].check == MAY_NOT_PLAY:
        buttons = ("entry_list", "exception") if viewer.is_officer else ("entry_list",)
        text = _("Somebody on the entry list may not play.")
        return Step(step.of, Message(text), buttons, detail=MAY_NOT_PLAY)
    if viewer.is_officer and failures[0].excusable:
        text = _("The registration has failed a check. Grant an exception, or change the registration.")
        return Step(step.of, Message(text), ("exception", "change", *step.buttons), detail=failures[0].check)
    text = _(
        "The registration has failed a check. Change it, or contact the rating officer for an exception. "
        "Without one, the event is not rated."
    )
    return Step(step.of, Message(text), ("change", *step.buttons))


def step_to_open_report(viewer: Viewer, reports: list[Report]) -> Step | None:
    """The step that leads to the one among an event's reports that needs work, if any does."""
    first = {each.state: each for each in sorted(reports, key=lambda each: each.part, reverse=True)}
    if viewer.is_officer and (report := first.get(State.SUBMITTED)):
        return Step(report, Message(_("The report waits for your decision.")), ("review",))
    if report := first.get(State.DRAFT):
        if not viewer.may_act:
            return None if len(reports) > 1 else settled(report)
        text = _("Version %(version)s is a draft, and has not been sent yet.")
        return Step(report, Message(text, {"version": report.version}), ("open_draft",))
    if report := first.get(State.RETURNED):
        if viewer.is_officer or not viewer.may_act:
            return settled(report)
        text = _("The officer has returned the report. Correct it, and send it again.")
        return Step(report, Message(text), ("open_returned",))
    return None


def _after_refusal(viewer: Viewer, event: Event) -> Step:
    refused = event.refused
    if refused.appealed_on and refused.upheld is None:
        if has_role(viewer.actor, "board") and viewer.actor != refused.by:
            return Step(event, Message(_("The appeal waits for the board's decision.")), ("decide_appeal",))
        return Step(event, Message(_("The appeal is with the board.")))
    if refused.appealed_on or viewer.today > refused.last_day_to_appeal:
        return Step(event, Message(_("The event will not be rated.")))
    until = {"day": refused.last_day_to_appeal}
    if viewer.is_officer or not viewer.may_act:
        return Step(event, Message(_("The organiser can appeal to the board until %(day)s."), until))
    return Step(event, Message(_("You can appeal to the board until %(day)s."), until), ("appeal",))


def _what_is_owed(viewer: Viewer, event: Event, *, has_parts: bool) -> Step:
    today, days = viewer.today, {"last": event.last_day, "day": event.report_due}
    is_over, owes_report = today >= event.last_day, event.category_rules.owes_report
    is_late = owes_report and today > event.report_due
    if is_left_to_history(event):
        text = _("The opening list counts this event already. Its results can be kept as history.")
        return Step(event, Message(text), ("private_page",) if event.elsewhere else RESULTS)
    if event.elsewhere:
        text = _("The games were due by %(day)s.") if is_late else _("The games are due by %(day)s.")
        return Step(event, Message(text, days), ("private_page",), is_late)
    entry_list = entry_list_due(event) if owes_report else None
    if entry_list and today <= entry_list:
        text = _("The entry list is due by %(day)s.")
        return Step(event, Message(text, {"day": entry_list}), ("entry_list", *(RESULTS if is_over else ())))
    if owes_report and (part := part_due(event, today)):
        return Step(event, Message(_("This month's games are due by %(day)s."), {"day": part}), RESULTS)
    if has_parts and not is_over:
        text = _("Send the next part once its games are played. The event ends on %(last)s.")
        return Step(event, Message(text, days), RESULTS)
    if entry_list and not is_over:
        text = _("The entry list was due by %(day)s.")
        return Step(event, Message(text, {"day": entry_list}), ("entry_list",), is_late=True)
    if not is_over:
        text = _("Come back with the results when the event ends, on %(last)s.")
        return Step(event, Message(text, days))
    if not owes_report:
        return Step(event, Message(_("To have the event rated, send its results.")), RESULTS)
    text = _("The report was due by %(day)s.") if is_late else _("The report is due by %(day)s.")
    return Step(event, Message(text, days), RESULTS, is_late)
