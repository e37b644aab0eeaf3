"""A report with all that its checks found."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext_noop as _

from federation.rulebooks.findings import PASSED, Finding
from federation.rulebooks.text import Message
from tournaments.admission.verdicts import Verdict, judge_report
from tournaments.models import Participant, Report
from tournaments.privacy.lines import Doubt, lines_in_doubt
from tournaments.privacy.titles import named_in_title
from tournaments.reports import particulars
from tournaments.reports.preview import Preview

State = Report.State


@dataclass
class Checked:
    preview: Preview

    @property
    def report(self) -> Report:
        return self.preview.report

    @property
    def is_open(self) -> bool:
        return self.report.state in (State.DRAFT, State.SUBMITTED, State.RETURNED)

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return judge_report(self.preview) if self.is_open else []

    @property
    def failures(self) -> list[Finding]:
        return [verdict.finding for verdict in self.verdicts if verdict.blocks]

    @property
    def unready(self) -> list[str]:
        """The failed checks that no exception lifts."""
        return [finding.check for finding in self.failures if not finding.excusable]

    @cached_property
    def in_doubt(self) -> list[Doubt]:
        return lines_in_doubt(self.report)

    def reasons_to_look(self) -> Iterator[Message]:
        """Why the officer must open the report before approving it, the gravest first."""
        report, entries = self.report, self.preview.participants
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
