"""The acts that settle an upheld complaint: its correction is made, or waived."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import SYSTEM, ActError, Actor, change, locked, require_officer
from federation.office.current import today
from ratings.complaints import letters
from ratings.complaints.since import Since
from ratings.models import Complaint, Correction
from tournaments.models import Event

Outcome = Complaint.Outcome


def _lock_unsettled(by: Actor, complaint: Complaint) -> Complaint:
    require_officer(by)
    complaint = locked(complaint)
    if complaint.outcome != Outcome.DUE:
        raise ActError(_("This complaint is not waiting for a correction."))
    return complaint


def _settle(by: Actor, act: str, complaint: Complaint, **values: object) -> None:
    change(by, act, complaint, settled_on=today(), **values)
    letters.settled(complaint)


@transaction.atomic
def mark_corrected(by: Actor, complaint: Complaint, month: date) -> None:
    """`month` is the first list that shows the correction. For an event not rated yet, that is the next."""
    complaint = _lock_unsettled(by, complaint)
    if month not in Since(complaint).months_that_may_show_it:
        raise ActError(_("This list has not changed since the complaint."))
    act = gettext_noop("Complaint corrected")
    _settle(by, act, complaint, outcome=Outcome.CORRECTED, corrected_month=month)


def settle_if_corrected(complaint: Complaint) -> None:
    if complaint.outcome == Outcome.DUE and (since := Since(complaint)).is_plainly_corrected:
        mark_corrected(SYSTEM, complaint, since.period.month)


def settle_complaints(corrections: Sequence[Correction]) -> None:
    """Settle the complaints that these corrections have met, wherever the officer began them."""
    events = {correction.event_id for correction in corrections}
    lists = {correction.rating_list_id for correction in corrections}
    due = Complaint.objects.filter(outcome=Outcome.DUE, rating_list__in=lists)
    for complaint in due.select_for_update(no_key=True).order_by("pk"):
        since = Since(complaint)
        if events & since.events_of(since.marked):
            settle_if_corrected(complaint)


def due_on(event: Event) -> Complaint | None:
    """The oldest complaint that waits for a correction, and has games of this event."""
    due = Complaint.objects.filter(outcome=Outcome.DUE, rating_list=event.rating_list).order_by("pk")
    return next((each for each in due if event.pk in Since(each).events_of(each.games)), None)


@transaction.atomic
def waive_correction(by: Actor, complaint: Complaint, reason: str) -> None:
    complaint = _lock_unsettled(by, complaint)
    if not reason.strip():
        raise ActError(_("Please give the reasons."))
    _settle(by, gettext_noop("Correction waived"), complaint, outcome=Outcome.WAIVED, waiver=reason)


def may_reopen(complaint: Complaint) -> bool:
    return complaint.owes_correction and complaint.outcome != Outcome.DUE


@transaction.atomic
def reopen(by: Actor, complaint: Complaint) -> None:
    """Put an upheld complaint on the desk: one that was settled, or one whose outcome was never recorded."""
    require_officer(by)
    complaint = locked(complaint)
    if not may_reopen(complaint):
        raise ActError(_("This cannot be put back on the desk."))
    blank = {"settled_on": None, "corrected_month": None, "waiver": ""}
    change(by, gettext_noop("Complaint put back on the desk"), complaint, outcome=Outcome.DUE, **blank)
