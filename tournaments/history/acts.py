"""The officer's acts on past events. None sends mail."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, change, lock_lists, require_officer
from federation.web.shown import Seen, confirm
from federation.web.wording import say
from tournaments.events.acts import lock_event
from tournaments.history.obstacles import OUTSIDERS, obstacles, reason_against
from tournaments.history.past import is_past
from tournaments.matching.matcher import remember_spellings
from tournaments.matching.new_members import last_player_key
from tournaments.models import Participant, Report
from tournaments.privacy.lines import refuse_lines_in_doubt
from tournaments.reports import parts
from tournaments.reports.drafts import refresh
from tournaments.reports.preview import Preview

__all__ = ["is_past", "keep_as_history"]

State = Report.State


@transaction.atomic
def keep_as_history(by: Actor, report: Report, seen: Seen = None) -> None:
    """Publish a draft or waiting report of a past event, in place of any earlier version. It is never rated.

    Nobody is enrolled: whoever is clearly not in the register is a guest.
    """
    require_officer(by)
    lock_lists()
    report = lock_event(by, report.event).reports.get(pk=report.pk)
    if report.state == State.REPLACED:
        raise ActError(_("This version has since been replaced by a newer one."))
    if report.state not in (State.DRAFT, State.SUBMITTED):
        raise ActError(_("This report is not waiting for a decision."))
    refresh(report)
    if reason := reason_against(report):
        raise ActError(say(reason))
    preview = Preview(report)
    confirm(seen, lambda: preview.shown)
    if faults := list(obstacles(preview)):
        raise ActError(*(say(finding.message) for finding in faults))
    refuse_lines_in_doubt(report)
    report.participants.filter(player=None, identity__in=OUTSIDERS).update(
        identity=Participant.Identity.GUEST, is_guest=True, new_member=None, not_up_to=last_player_key()
    )
    versions = report.event.reports.filter(part=report.part).exclude(pk=report.pk)
    versions.filter(state__in=[State.SUBMITTED, State.RETURNED, State.HISTORY]).update(state=State.REPLACED)
    parts.replace_returned(report)
    change(by, gettext_noop("Report kept as history"), report, state=State.HISTORY)
    remember_spellings(report)
