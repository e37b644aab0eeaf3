"""An approved report that disagrees with another, or with the office's data. It never changes by itself."""

from typing import NamedTuple

from federation.rulebooks.findings import WARNING, Finding
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.models import Report

CHECK = "disagreement"


class Disagreement(NamedTuple):
    report: Report  # the one that more likely needs the correction
    other: Report  # It may be withdrawn, or be `report` itself.
    message: Message  # has all the figures, so that the officer's decision covers only these

    @property
    def finding(self) -> Finding:
        return Finding(CHECK, WARNING, "", self.message)

    @property
    def correctable(self) -> list[tuple[Report, Message]]:
        both = dict.fromkeys([self.report, self.other])
        return [(each, title_of(each)) for each in both if each.state == Report.State.APPROVED]


def title_of(report: Report) -> Message:
    """Members' reports of one event elsewhere often have one name, so the members tell them apart."""
    values = {"name": report.name, "part": report.part}
    if report.event.elsewhere:
        members = report.participants.filter(is_guest=False, is_bystander=False).values_list(
            "name", flat=True
        )
        return Message(_("“%(name)s” (%(members)s)"), values | {"members": Listed(members)})
    return Message(_("“%(name)s”, part %(part)s") if report.part else _("“%(name)s”"), values)


def on_the_same_days(one: Report, other: Report) -> bool:
    """Whether two reports from elsewhere may be of one event."""
    return (
        one.event_id != other.event_id
        and one.event.rating_list_id == other.event.rating_list_id
        and one.first_day <= other.last_day
        and other.first_day <= one.last_day
    )
