"""A step, and whom it is for."""

from datetime import date
from typing import NamedTuple, Self

from django.utils.translation import gettext_noop as _

from federation.acts import Actor, is_officer
from federation.office.current import today
from federation.rulebooks.text import Message
from tournaments.models import Event, Report


class Viewer(NamedTuple):
    actor: Actor
    may_act: bool
    is_officer: bool
    today: date

    @classmethod
    def of(cls, by: Actor, *, may_act: bool) -> Self:
        return cls(by, may_act, is_officer(by), today())


class Step(NamedTuple):
    of: Event | Report  # whose state is shown, and what the buttons act on
    text: Message
    # Keys of templates/tournaments/next_step/button.html. The first is the page's main button.
    buttons: tuple[str, ...] = ()
    is_late: bool = False
    detail: str | int = ""  # the check or the game that the main button is about

    @property
    def decides(self) -> bool:
        """Whether a button sends or approves. The findings are then to be read before it is reached."""
        return not {"send", "approve", "consequences", "keep_as_history"}.isdisjoint(self.buttons)


def settled(report: Report) -> Step:
    """The step of a report for which this user has nothing to do."""
    match report.state:
        case Report.State.DRAFT:
            text = _("This is the arbiter's draft. It has not been sent yet.")
        case Report.State.SUBMITTED:
            text = _("The report has been sent to the rating officer.")
        case Report.State.RETURNED:
            text = _("The report was returned, and waits for its corrected version.")
        case Report.State.APPROVED if report.month:
            text = _("Rated in the list of %(month)s.")
        case Report.State.APPROVED:
            text = _("It will count for the list of %(month)s.")
        case Report.State.HISTORY:
            text = _("The old system rated this event. Its games are shown, and are not rated again.")
        case _:
            return Step(report, Message(_("The event was withdrawn, so its games are not rated.")))
    return Step(report, Message(text, {"month": report.counts_for}))
