"""What keeps a report from being history. The rulebook has no say in it, and no exception lifts these."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext_noop as _

from federation.rulebooks.findings import FAILED, Finding
from federation.rulebooks.terms import TEAM
from federation.rulebooks.text import Message
from players.privacy.publication import is_public
from tournaments.admission import game_findings, readiness
from tournaments.admission.listing import if_any
from tournaments.history.copies import copies_of
from tournaments.history.past import is_past, last_past_day
from tournaments.matching.new_members import entered_since
from tournaments.models import Participant, Report
from tournaments.reports.preview import Preview

Identity = Participant.Identity
OUTSIDERS = (Identity.UNKNOWN, Identity.GUEST, Identity.NEW)
# History asks less about who is who, and the kind, the clock and the winners matter only for ratings.
_NOT_NEEDED = ("identities", "twice", "kind", "two_clocks", "winners")
_IN_ANOTHER_PART = ("round_twice", "repeated")


def reason_against(report: Report) -> Message | None:
    """Why this report is not for history at all, whatever is mended in its players and games."""
    rating_list = report.event.rating_list
    if not (day := last_past_day(rating_list)):
        return Message(_("This list has no opening list yet. The officer must import the register first."))
    if not is_past(rating_list, report.last_day):
        return Message(_("Only an event that ended by %(day)s can be kept as history."), {"day": day})
    if report.scope == Report.Scope.ACTIVITY:
        return Message(_("A report for activity only cannot be kept as history."))
    if report.approved_version:
        return Message(_("An earlier version was approved for rating, so this one cannot be history."))
    return None


def obstacles(preview: Preview) -> Iterator[Finding]:
    report = preview.report
    yield from _identities(preview)
    yield from (each for each in readiness.faults(preview) if each.check not in _NOT_NEEDED)
    for finding in game_findings.findings(preview, warn=False) if report.part else ():
        if not finding.excusable or finding.check in _IN_ANOTHER_PART:
            yield Finding(finding.check, FAILED, "", finding.message, excusable=False)
    for other, same in copies_of(preview):
        text = _("%(same)s of these games are already reported in “%(name)s” of %(day)s.")
        message = Message(text, {"same": same, "name": other.name, "day": other.first_day})
        yield Finding("already_reported", FAILED, "", message, excusable=False)


def _identities(preview: Preview) -> Iterator[Finding]:
    lines = preview.participants
    text = _("These players have not been identified yet: %(names)s.")
    yield from _failure("identities", text, [line for line in lines if line.identity == Identity.DOUBTFUL])
    # Whether a line is a withheld player is asked of the officer alone, by `lines_in_doubt`.
    outsiders = (line for line in lines if line.identity in OUTSIDERS and not line.player_id)
    text = _("These guests may have entered the register since they were named as guests: %(names)s.")
    joined = [line for line in outsiders if any(map(is_public, entered_since(line)))]
    yield from _failure("joined_guests", text, joined)
    # Only a team event can hold one person twice: a reserve who appears for two teams.
    seats = Counter(line.player_id for line in lines if line.player_id and preview.report.kind != TEAM)
    players = {line.number: line.player_id for line in lines if line.player_id}
    pairs = preview.report.games.filter(white__in=players).values_list("white", "black")
    own_opponents = {players[white] for white, black in pairs if players[white] == players.get(black or 0)}
    twice = [line for line in lines if seats[line.player_id or 0] > 1 or line.player_id in own_opponents]
    yield from _failure("twice", _("Two participants are matched to one person: %(names)s."), twice)


def _failure(check: str, text: str, lines: list[Participant]) -> Iterator[Finding]:
    return (each._replace(excusable=False) for each in if_any(check, text, outcome=FAILED, names=lines))
