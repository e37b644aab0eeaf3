"""What comes next for an event or a report, for one user. Every page that leads there asks `next_step`."""

from collections.abc import Sequence

from federation.acts import Actor
from federation.rulebooks.findings import Finding
from tournaments.models import Event
from tournaments.next_step.of_event import after_failed_checks, step_of_event
from tournaments.next_step.of_report import step_of_report
from tournaments.next_step.steps import Step, Viewer
from tournaments.review.checked import Checked

__all__ = ["Step", "next_step"]
_CHANGE_GAMES = ("upload_again", "sheets", "crosstable", "missing_result")


def next_step(by: Actor, of: Event | Checked, *, may_act: bool, failures: Sequence[Finding] = ()) -> Step:
    """An event's step leads to the report that needs it. A report's step is the act itself.

    A page that has judged an event's registration passes its `failures`.
    """
    viewer = Viewer.of(by, may_act=may_act)
    if isinstance(of, Event):
        return after_failed_checks(viewer, step_of_event(viewer, of), failures)
    if of.report.event.state != Event.State.REGISTERED:
        return step_of_event(viewer, of.report.event)
    step = step_of_report(viewer, of)
    if of.report.from_cards:
        buttons = ("league" if each in _CHANGE_GAMES else each for each in step.buttons)
        return step._replace(buttons=tuple(dict.fromkeys(buttons)))
    return step
