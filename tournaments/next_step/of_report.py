"""A report's next step, which depends on what its checks found."""

from django.utils.translation import gettext_noop as _

from federation.rulebooks.findings import WARNING
from federation.rulebooks.results import RESULTS, UNFINISHED
from federation.rulebooks.terms import SWISS, WHOLE
from federation.rulebooks.text import Message
from tournaments.history.past import last_past_day
from tournaments.models import Report
from tournaments.next_step.of_event import step_to_open_report
from tournaments.next_step.steps import Step, Viewer, settled
from tournaments.reports.doubtful_results import open_doubts
from tournaments.reports.versions import contents, version_before
from tournaments.review.checked import Checked

State = Report.State

# Where the arbiter settles a failed check that keeps a draft from being sent. The first that fails leads.
_SETTLED_WITH = {
    "identities": "identify",
    "doubtful_result": "missing_result",
    "earlier_part": "upload_again",
    "scope": "upload_again",
    "no_games": "upload_again",
    "days": "particulars",
    "two_clocks": "particulars",
    "kind": "particulars",
    "future": "particulars",
    "unfinished": "missing_result",
    "winners": "winners",
    "joined_guests": "players",
    "twice": "players",
}


def step_of_report(viewer: Viewer, checked: Checked) -> Step:
    report = checked.report
    if report.state == State.REPLACED:
        return Step(report, Message(_("This version is no longer in use.")), ("open_event",))
    if report.state == State.DRAFT:
        return _of_draft(viewer, checked) if viewer.may_act else settled(report)
    if report.state == State.SUBMITTED and viewer.is_officer:
        return _of_past_event(checked) if checked.is_for_history else _of_review(checked)
    newer = report.event.reports.filter(part=report.part, version__gt=report.version)
    if step := step_to_open_report(viewer, list(newer.exclude(state=State.REPLACED))):
        text = _("There is a newer version, number %(version)s, which has not been approved yet.")
        assert isinstance(step.of, Report)
        return Step(report, Message(text, {"version": step.of.version}), ("open_newer",), detail=step.of.pk)
    if report.state == State.RETURNED and viewer.may_act and not viewer.is_officer:
        text = _("The officer has returned the report. Correct it, and send it again.")
        return Step(report, Message(text), ("reopen", "upload_again"))
    return settled(report)


def _of_draft(viewer: Viewer, checked: Checked) -> Step:
    report, unready = checked.report, checked.unready
    if "cards" in unready:
        return Step(report, Message(_("The cards have changed since this draft was made.")), ("from_cards",))
    if (
        not (report.upload_id or report.from_cards)
        and "identities" not in unready
        and _is_half_entered(checked)
    ):
        text = _("This draft has not been sent yet. Some players or results are still to be entered.")
        return Step(report, Message(text), ("sheets",))
    if unready:
        text = _("This draft has not been sent yet. First put right what has failed.")
        if checked.is_for_history:
            text = _("To keep this event as history, first put right what has failed.")
        buttons = [button for check, button in _SETTLED_WITH.items() if check in unready][:1]
        game = _first_unfinished_game(report) if buttons == ["missing_result"] else ""
        return Step(report, Message(text), tuple(buttons) or ("upload_again",), detail=game)
    if checked.is_for_history:
        return _of_past_event(checked)
    is_correction = viewer.is_officer and report.rated_version
    if (before := version_before(report)) and contents(before) == contents(report):
        text = _("This draft is still the same as version %(version)s. Correct what is wrong, then send it.")
        then = "consequences" if is_correction else "send"
        return Step(report, Message(text, {"version": before.version}), ("crosstable", "upload_again", then))
    if is_correction:
        text = _("This draft changes no rating until you have seen its consequences and confirmed them.")
        return Step(report, Message(text), ("consequences",))
    if any(each.grave and not each.article for each in checked.failures):
        text = _("This draft has not been sent yet. It may have a mistake, so read what has failed first:")
        return Step(report, Message(text), ("upload_again" if report.upload_id else "sheets", "send"))
    if checked.failures:
        text = _(
            "This draft has not been sent yet. You can send it, but what has failed needs the officer's "
            "exception:"
        )
    else:
        text = _("This draft has not been sent yet. Check the players and results below, then send it.")
    return Step(report, Message(text), ("send",))


def _of_past_event(checked: Checked) -> Step:
    report = checked.report
    is_sent, before = report.state == State.SUBMITTED, report.history_version
    if checked.in_doubt:
        return Step(report, Message(_("First decide who these players are:")))
    if checked.failures:
        text = _("To keep this event as history, first put right what has failed.")
        return Step(report, Message(text), ("reopen",))
    if before and not is_sent and contents(before) == contents(report):
        text = _("This draft is still the same as version %(version)s. Correct what is wrong, then keep it.")
        buttons = ("crosstable", "players", "upload_again", "keep_as_history")
        return Step(report, Message(text, {"version": before.version}), buttons)
    if before:
        text = _("Once you keep it, this takes the place of version %(version)s. No rating changes.")
        return Step(report, Message(text, {"version": before.version}), ("keep_as_history",))
    text = _(
        "The event ended by %(day)s, so the opening list counts it already. As history its games are "
        "public, and are not rated. Whoever is not in the register is a guest."
    )
    day = last_past_day(report.event.rating_list)
    return Step(report, Message(text, {"day": day}), ("keep_as_history",))


def _is_half_entered(checked: Checked) -> bool:
    report, games = checked.report, checked.preview.played.games
    failed = {finding.check for finding in checked.failures}
    if failed & {"no_games", "unfinished", "missing_games"}:
        return True
    rounds = {game.round for game in games}
    is_first = not (report.approved_version or report.history_version)
    is_first_swiss = (report.kind, report.scope) == (SWISS, WHOLE) and is_first
    return is_first_swiss and len(rounds) < report.rounds


def _first_unfinished_game(report: Report) -> int:
    for game, _doubt in open_doubts(report):
        return game.pk
    unfinished = [code for code, result in RESULTS.items() if result.how == UNFINISHED]
    games = report.games.filter(result__in=unfinished).order_by("in_other_part", "left_out", "round", "pk")
    return games.values_list("pk", flat=True)[0]


def _of_review(checked: Checked) -> Step:
    report, failures = checked.report, checked.failures
    # A report that was never sent comes from the history or an archive. No arbiter waits for it.
    otherwise = "return" if report.sent_on else "reopen"
    if checked.in_doubt:
        return Step(report, Message(_("First decide who these players are:")))
    if [each.check for each in failures] == ["decided_earlier"]:
        return Step(
            report,
            Message(_("First decide whether the games after the match's decision count.")),
            ("leave_out",),
        )
    # A regulation's check can be excused. The office's own checks find slips, which the arbiter corrects.
    if failures and all(each.excusable and each.article and not each.grave for each in failures):
        text = _("A check has failed. Grant an exception, or return the report.")
        if not report.sent_on:
            text = _("A check has failed. Grant an exception, or correct the report.")
        return Step(report, Message(text), ("exception", otherwise), detail=failures[0].check)
    if failures and not report.sent_on:
        text = _("A check has failed. Correct the report, or grant an exception where one is offered.")
        return Step(report, Message(text), ("reopen",))
    if failures:
        text = _("A check has failed. Return the report, so that it is corrected.")
        return Step(report, Message(text), ("return",))
    if any(verdict.outcome == WARNING for verdict in checked.verdicts):
        text = _("No check has failed, but read these warnings before you decide:")
    else:
        text = _("No check has failed. Look over the players and results below, then decide.")
    return Step(report, Message(text), ("consequences" if report.rated_version else "approve", otherwise))
