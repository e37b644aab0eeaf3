"""A report with all that its checks found."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext_noop as _

from federation.rulebooks.findings import PASSED, Finding
from federation.rulebooks.text import Message
from federation.web.shown import Shown
from federation.web.wording import say
from tournaments.admission.verdicts import Verdict, judge_report
from tournaments.history.obstacles import obstacles, reason_against
from tournaments.history.past import decisions_to_rate, is_past
from tournaments.models import Participant, Report
from tournaments.privacy.lines import Doubt, lines_in_doubt
from tournaments.privacy.titles import named_in_title
from tournaments.reports import particulars
from tournaments.reports.preview import Preview

State = Report.State


def with_findings(shown: Shown, verdicts: list[Verdict]) -> Shown:
    """Only their number is readable in the form, because their words may name a withheld player."""
    found = sorted((each.outcome, say(each.finding.message)) for each in verdicts if each.outcome != PASSED)
    count = Message(_("Warnings and failed checks: %(count)s"), {"count": len(found)})
    return Shown([say(count), *shown.lines], [shown.rest, found])


@dataclass
class Checked:
    preview: Preview
    for_officer: bool = False  # Only the officer can keep a draft as history without sending it.

    @property
    def report(self) -> Report:
        return self.preview.report

    @property
    def is_open(self) -> bool:
        return self.report.state in (State.DRAFT, State.SUBMITTED, State.RETURNED)

    @cached_property
    def may_be_history(self) -> bool:
        """If the event is registered for later days, the file's days are more likely a slip."""
        report, event = self.report, self.report.event
        is_ready = report.state == State.SUBMITTED or (report.state == State.DRAFT and self.for_officer)
        return is_ready and is_past(event.rating_list, event.first_day) and not reason_against(report)

    @cached_property
    def is_for_history(self) -> bool:
        """It is history, or is to become that: the officer has not decided to rate it."""
        if self.report.state == State.HISTORY:
            return True
        return self.may_be_history and not decisions_to_rate().filter(event=self.report.event).exists()

    @cached_property
    def verdicts(self) -> list[Verdict]:
        if self.is_open and self.is_for_history:
            return [Verdict(finding, None) for finding in obstacles(self.preview)]
        return judge_report(self.preview) if self.is_open else []

    @property
    def failures(self) -> list[Finding]:
        return [verdict.finding for verdict in self.verdicts if verdict.blocks]

    @property
    def unready(self) -> list[str]:
        """The failed checks that no exception lifts."""
        return [finding.check for finding in self.failures if not finding.excusable]

    @property
    def shown(self) -> Shown:
        """What the report's page shows. Once it is sent, the officer decides on its findings too."""
        shown = self.preview.shown
        if self.report.state != State.SUBMITTED:
            return shown
        return with_findings(shown, self.verdicts)

    @cached_property
    def in_doubt(self) -> list[Doubt]:
        return lines_in_doubt(self.report)

    def reasons_to_look(self) -> Iterator[Message]:
        """Why the officer must open the report before approving it, the gravest first."""
        report, entries = self.report, self.preview.participants
        if self.is_for_history:
            yield Message(_("The opening list counts this event already, so it is for the history."))
            return
        yield from (verdict.finding.message for verdict in self.verdicts if verdict.outcome != PASSED)
        if report.warnings:
            yield Message(_("There are remarks on the file."))
        if month := report.missed_month:
            yield Message(_("It belongs to the list of %(month)s, which is out already."), {"month": month})
        if any(entry.identity != Participant.Identity.ID or entry.is_guest for entry in entries):
            yield Message(_("It has guests, new members, or players who were not found by their id."))
        if particulars.disagreements(report, ("kind", "rounds", "clock")):
            yield Message(_("What was played differs from the registration."))
        if named_in_title(self.preview):
            yield Message(_("The title is public, and may name a player who is withheld or erased."))
