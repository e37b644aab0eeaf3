"""Registering events, and who may act on them."""

from datetime import date
from typing import Any

from anyascii import anyascii
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, Refusal, change, is_officer, locked, require
from federation.models import RatingList
from federation.office import today
from players.officials import club_of
from tournaments.models import Event


def may_register(by: Actor) -> bool:
    return by is None or (by.is_active and (by.is_officer or by.is_arbiter or by.is_secretary))


def events_of(by: Actor) -> QuerySet[Event]:
    """An arbiter acts on their own events and their club's, the officer on all."""
    if by is None or is_officer(by):
        return Event.objects.all()
    if not may_register(by):
        return Event.objects.none()
    club = club_of(by)
    return Event.objects.filter(Q(registered_by=by) | Q(club=club) if club else Q(registered_by=by))


def may_act_on(by: Actor, event: Event) -> bool:
    return events_of(by).filter(pk=event.pk).exists()


def open_event(by: Actor, event: Event) -> Event:
    """The event, held for an act of its arbiter."""
    require(may_act_on(by, event))
    event = locked(event)
    if event.state != Event.State.REGISTERED:
        raise Refusal(_("This event was cancelled or refused."))
    return event


def plain(name: str) -> list[str]:
    return anyascii(name).casefold().split()


def find_event(rating_list: RatingList, name: str, first_day: date) -> Event | None:
    """An event is known by its name and first day."""
    events = rating_list.events.filter(first_day=first_day).exclude(state=Event.State.CANCELLED)
    return next((event for event in events if plain(event.name) == plain(name)), None)


@transaction.atomic
def register_event(by: Actor, rating_list: RatingList, **details: Any) -> Event:
    require(may_register(by))
    if by and not is_officer(by):
        require(details.setdefault("club", club_of(by)) in (None, club_of(by)))
    rating_list = locked(rating_list)
    if details["last_day"] < details["first_day"]:
        raise Refusal(_("The last day is before the first."))
    if find_event(rating_list, details["name"], details["first_day"]):
        raise Refusal(_("An event of this name and first day is already registered."))
    event = Event(registered_by=by, registered_on=today())
    change(by, gettext_noop("Event registered"), event, rating_list=rating_list, **details)
    return event
