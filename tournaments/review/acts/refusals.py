"""Refusing an event, the appeal against it, and sanctions."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, account_of, change, is_officer, locked, require, require_officer
from federation.models import User
from federation.office.current import today
from federation.web.wording import day_in_words
from tournaments import letters
from tournaments.events.acts import lock_event
from tournaments.events.rights import may_act_on
from tournaments.models import Event, Refused, Report, Sanction

State = Report.State


@transaction.atomic
def refuse_event(by: Actor, event: Event, reason: str) -> None:
    require_officer(by)
    event = lock_event(by, event)
    if not reason.strip():
        raise ActError(_("A refusal needs a reason."))
    if event.reports.approved().exists():
        raise ActError(_("This event has an approved report. Withdraw it instead."))
    if event.reports.history().exists():
        raise ActError(_("This event is kept as history. Take it out instead."))
    if Refused.objects.filter(event=event).exists():
        raise ActError(_("The board has overturned this event's refusal, and its decision is final."))
    event.reports.filter(state=State.SUBMITTED).update(state=State.REFUSED)
    refused = Refused.objects.create(
        event=event, reason=reason, reason_is_public=True, by=account_of(by), on=today()
    )
    change(by, gettext_noop("Event refused"), event, state=Event.State.REFUSED)
    letters.refused(refused)


@transaction.atomic
def appeal_refusal(by: Actor, event: Event, text: str, arrived_on: date | None = None) -> None:
    """The officer enters an appeal that came by post with the day it arrived."""
    require(may_act_on(by, event) and (arrived_on is None or is_officer(by)))
    refused = Refused.objects.filter(event=locked(event), appealed_on=None).first()
    if refused is None:
        raise ActError(_("There is no refusal to appeal against."))
    day = arrived_on or today()
    if not refused.on <= day <= today():
        raise ActError(_("The day of arrival must lie between the refusal and today."))
    if day > refused.last_day_to_appeal:
        raise ActError(
            _("The last day to appeal was %(day)s.") % {"day": day_in_words(refused.last_day_to_appeal)}
        )
    change(by, gettext_noop("Refusal appealed"), refused, appeal=text, appealed_on=day)
    letters.appealed(refused)


@transaction.atomic
def decide_appeal(by: User, event: Event, upheld: bool, reasons: str) -> None:
    require(by.is_board)
    event = locked(event)
    refused = Refused.objects.under_appeal().filter(event=event).first()
    if refused is None:
        raise ActError(_("No appeal is waiting."))
    if refused.by == by:
        raise ActError(_("You cannot decide the appeal against your own decision."))
    change(by, gettext_noop("Appeal decided"), refused, upheld=upheld, decision=reasons)
    if upheld:
        event.reports.filter(state=State.REFUSED).update(state=State.SUBMITTED)
        change(by, gettext_noop("Refusal overturned"), event, state=Event.State.REGISTERED)
    letters.appeal_decided(refused)


@transaction.atomic
def record_sanction(by: Actor, event: Event, board_consulted_on: date, text: str) -> None:
    require_officer(by)
    if board_consulted_on > today():
        raise ActError(_("The board must be consulted first, so this date cannot be in the future."))
    change(
        by,
        gettext_noop("Sanction recorded"),
        Sanction(),
        event=event,
        board_consulted_on=board_consulted_on,
        text=text,
    )
