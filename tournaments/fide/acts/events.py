"""Recording how far an event has come at FIDE. FIDE has no interface, so the officer carries the files."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, change, is_officer, locked, require, require_officer
from federation.office.current import today
from federation.rulebooks.months import add_months, label, month_of
from federation.web.shown import Seen, Shown, confirm
from tournaments.events.rights import may_act_on
from tournaments.fide.published import last_list_of
from tournaments.fide.rules import likely_month
from tournaments.fide.steps import at_fide, latest_forwardings, steps_of
from tournaments.models import Event, Forwarding, Report


@transaction.atomic
def mark_as_fide_rated(by: Actor, event: Event, is_rated: bool) -> None:
    """FIDE's code stays, so that a mark that was removed by mistake can be put back."""
    require(may_act_on(by, event))
    event = locked(event)
    if not is_rated and at_fide().filter(report__event=event).exists():
        raise ActError(_("FIDE has this event's report. The rating officer must take that back first."))
    if not is_rated and event.fide_code and not is_officer(by):
        raise ActError(_("This event is registered with FIDE. Please ask the rating officer."))
    act = (
        gettext_noop("Marked as also rated by FIDE")
        if is_rated
        else gettext_noop("Marked as not rated by FIDE")
    )
    change(by, act, event, fide_rated=is_rated)


@transaction.atomic
def record_registration(
    by: Actor, event: Event, fide_code: str, fide_registered_on: date | None, **details: str
) -> None:
    """A blank code takes the registration back. `details` are the town and the arbiters, which FIDE needs."""
    require_officer(by)
    require(details.keys() <= {"city", "other_arbiters"})
    event = _lock_marked(event)
    day = (fide_registered_on or today()) if fide_code else None
    if day and day > today():
        raise ActError(_("The day of registration cannot be in the future."))
    others = Event.objects.filter(fide_rated=True, fide_code=fide_code).exclude(pk=event.pk)
    if fide_code and (other := others.first()):
        raise ActError(_("“%(name)s” has this code already.") % {"name": other.name})
    act = gettext_noop("Registration with FIDE recorded")
    change(by, act, event, fide_code=fide_code, fide_registered_on=day, **details)


@transaction.atomic
def mark_forwarded(by: Actor, report: Report, day: date | None = None) -> Forwarding:
    require_officer(by)
    event, day = _lock_marked(report.event), day or today()
    step = next((step for step in steps_of(event) if step.report == report and step.is_to_send), None)
    if step is None:
        raise ActError(_("This version is not to be forwarded: FIDE has it, or it is no longer approved."))
    if not report.last_day <= day <= today():
        raise ActError(_("The day must lie between the event's last day and today."))
    # FIDE corrects an event in the list that rated it.
    earlier = at_fide().filter(report__event=event, report__part=report.part).first()
    forwarding = Forwarding(
        report=report, forwarded_on=day, month=earlier.month if earlier else likely_month(report, day)
    )
    forwarding.save()
    audit(by, gettext_noop("Report forwarded to FIDE"), report, forwarded_on=day)
    return forwarding


@transaction.atomic
def record_answer(by: Actor, forwarding: Forwarding, state: str, month: date, reason: str = "") -> None:
    """Any answer can be changed, until the report is forwarded again."""
    forwarding = _lock_latest(by, forwarding)
    if not month_of(forwarding.report.last_day) < month <= add_months(today(), 2):
        raise ActError(_("FIDE's list of that month cannot rate the event. Check the month."))
    if month != forwarding.month:
        Forwarding.objects.filter(pk=forwarding.pk).update(checked_up_to=0)
    reason = reason if state == Forwarding.State.SENT_BACK else ""
    change(by, gettext_noop("FIDE's answer recorded"), forwarding, state=state, month=month, reason=reason)


@transaction.atomic
def undo_forwarding(by: Actor, forwarding: Forwarding) -> None:
    forwarding = _lock_latest(by, forwarding)
    audit(by, gettext_noop("Marked as not forwarded to FIDE"), forwarding.report)
    forwarding.delete()


def shown_as_checked(month: date) -> Shown:
    return Shown(rest=[last_list_of(month), *at_fide().filter(month=month).values_list("pk", flat=True)])


@transaction.atomic
def mark_checked(by: Actor, month: date, seen: Seen = None) -> None:
    require_officer(by)
    confirm(seen, lambda: shown_as_checked(month))
    last = last_list_of(month)
    for forwarding in at_fide().filter(month=month, checked_up_to__lt=last):
        Forwarding.objects.filter(pk=forwarding.pk).update(checked_up_to=last)
        audit(by, gettext_noop("Compared with FIDE's list"), forwarding, month=label(month))


def _lock_marked(event: Event) -> Event:
    event = locked(event)
    if not event.fide_rated:
        raise ActError(_("This event is not marked as rated by FIDE."))
    return event


def _lock_latest(by: Actor, forwarding: Forwarding) -> Forwarding:
    require_officer(by)
    _lock_marked(forwarding.report.event)
    latest = (
        latest_forwardings().filter(pk=forwarding.pk).first() or at_fide().filter(pk=forwarding.pk).first()
    )
    if latest is None:
        raise ActError(_("This is no longer the report's last forwarding."))
    return latest
