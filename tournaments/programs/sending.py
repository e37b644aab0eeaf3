"""Whether a program may send a draft, and how it names the one that it has read."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from federation.acts import Program
from federation.web.shown import Shown
from federation.web.wording import say
from tournaments.models import Report
from tournaments.next_step import next_step
from tournaments.programs.names import without_withheld
from tournaments.programs.origin import is_persons_work
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import with_article
from tournaments.review.checked import Checked

# The one warning that asks the arbiter something. The officer reads the others before approving.
UNDOES_CORRECTION = "undoes_correction"


class Need(NamedTuple):
    check: str
    who: str  # "arbiter" or "officer"
    text: str


def needs(by: Program, checked: Checked) -> list[Need]:
    """The answers that a draft still needs. With none, a program may send it.

    A line that may be a withheld player's is no need: only the officer may learn of it, and is asked later.
    """
    if is_persons_work(checked.report):
        return [
            Need("by_hand", "arbiter", _("A person has entered or changed this draft, and must send it."))
        ]
    hide = without_withheld(checked.report.event)
    if found := [need._replace(text=hide(need.text)) for need in _of_findings(checked)]:
        return found
    step = next_step(by, checked, may_act=True)
    return [] if step.buttons[:1] == ("send",) else [Need("next_step", "arbiter", say(step.text))]


def _of_findings(checked: Checked) -> Iterator[Need]:
    for verdict in checked.verdicts:
        finding = verdict.finding
        if verdict.blocks or finding.check == UNDOES_CORRECTION:
            # A regulation's check waits for an exception. The office's own checks find slips to correct.
            is_officers = verdict.blocks and finding.excusable and finding.article
            yield Need(finding.check, "officer" if is_officers else "arbiter", with_article(finding))


def fingerprint_of(report: Report) -> str:
    """Of this version and all that sending it applies, whatever language the program asks for."""
    with translation.override("en"):
        return Shown(rest=[report.pk, Preview(report).shown.fingerprint]).fingerprint
