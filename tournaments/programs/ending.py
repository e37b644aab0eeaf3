"""When a token ends. It ends for good: what an act has undone since is still in the audit trail."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from federation.acts import subject_of
from federation.models import AuditEntry
from players.models import Official
from tournaments.events.rights import may_act_on
from tournaments.models import Event, ProgramToken, Report

ROLES_THAT_REPORT = ("is_arbiter", "is_secretary", "is_officer")


def why_ended(token: ProgramToken) -> str:
    """Why the token no longer works, or "" if it does."""
    if token.is_revoked:
        return _("It was revoked.")
    since = AuditEntry.objects.filter(pk__gt=token.last_entry)
    subjects = map(subject_of, [token.event, *token.event.reports.filter(ends_event=True).only("event")])
    earlier = {
        after.get("state") for after in since.filter(subject__in=subjects).values_list("after", flat=True)
    }
    if cause := _why_closed(_states_of(token.event) | earlier):
        return cause
    has_access = may_act_on(token.maker, token.event) and not _has_lost_rights(token, since)
    if not has_access or token.maker_stamp != token.maker.get_session_auth_hash():
        return _("The access of the person who made it has ended or changed.")
    return ""


def why_no_token(event: Event) -> str:
    """Why no token can be made for the event now, or "" if one can."""
    if event.elsewhere:
        return _("The games of an event elsewhere are handed in on its private page.")
    return _why_closed(_states_of(event))


def _states_of(event: Event) -> set[str]:
    """The states of the event, and of the reports after which no part is to come."""
    return {event.state, *event.reports.filter(ends_event=True).values_list("state", flat=True)}


def _why_closed(states: set[str]) -> str:
    causes = {
        Report.State.APPROVED: _("The event's last report was approved."),
        Report.State.HISTORY: _("The event was kept as history."),
        Event.State.CANCELLED: _("The event was cancelled."),
        Event.State.REFUSED: _("The event was refused."),
    }
    return next((cause for state, cause in causes.items() if state in states), "")


def _has_lost_rights(token: ProgramToken, since: QuerySet[AuditEntry]) -> bool:
    """Whether something that `events_of` goes by was taken from the maker, if only for a while."""
    official = Official.objects.filter(user=token.maker).first()
    # Whoever registered the event needs neither its club nor a place among its arbiters.
    needs_place = token.event.registered_by_id != token.maker_id
    rows = [token.maker, *([official, token.event] if official and needs_place else [])]
    for before, after in since.filter(subject__in=map(subject_of, rows)).values_list("before", "after"):
        if any(before.get(name) for name in (*ROLES_THAT_REPORT, "club")):
            return True
        left = {before.get("chief"), *before.get("deputies", ())} - set(after.get("deputies", ()))
        if official and official.pk in left:
            return True
    return False
