"""Registering, changing and cancelling events."""

from collections.abc import Iterable, Mapping
from copy import copy
from datetime import date, timedelta
from typing import Any

from anyascii import anyascii
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import (
    VISITOR,
    ActError,
    Actor,
    account_of,
    audit,
    change,
    is_officer,
    lock_lists,
    locked,
    require,
)
from federation.models import RatingList, User
from federation.office.current import today
from players.models import Official, PrivacyQuestion
from players.officials.roles import club_of
from players.privacy.traces import Unpublished
from tournaments.events.rights import may_act_on, may_register
from tournaments.leagues.coverage import counting_cards
from tournaments.models import Event, Kind, Report, stored_schedule
from tournaments.reports.particulars import follow_registration, follow_schedule

OPEN_STATES = (Report.State.DRAFT, Report.State.SUBMITTED, Report.State.RETURNED)
NEARBY_EVENT_MARGIN = timedelta(days=45)


def lock_event(by: Actor, event: Event) -> Event:
    """Check that `by` may act on the event and that it is still registered. Return it locked."""
    require(may_act_on(by, event))
    event = locked(event)
    if event.state != Event.State.REGISTERED:
        raise ActError(_("This event was cancelled or refused."))
    return event


def name_words(name: str) -> list[str]:
    return anyascii(name).casefold().split()


def find_event(rating_list: RatingList, name: str, first_day: date) -> Event | None:
    """Find an event by its name and first day. Events elsewhere are found only by their link."""
    events = (
        rating_list.events.filter(first_day=first_day, elsewhere=False)
        .order_by()
        .exclude(state=Event.State.CANCELLED)
    )
    return next((event for event in events if name_words(event.name) == name_words(name)), None)


def other_event_named(name: str, event: Event) -> int | None:
    """Return the key of another event with this name at about the same time, on any list."""
    if not name or name_words(name) == name_words(event.name):
        return None
    around = (event.first_day - NEARBY_EVENT_MARGIN, event.last_day + NEARBY_EVENT_MARGIN)
    registered = Event.objects.filter(state=Event.State.REGISTERED, elsewhere=False)
    others = registered.filter(first_day__range=around).values_list("pk", "name")
    return next((key for key, other in others if name_words(other) == name_words(name)), None)


@transaction.atomic
def register_event(
    by: Actor, rating_list: RatingList, deputies: Iterable[Official] = (), **details: Any
) -> Event:
    """For a registration by telephone or post, the officer can pass `registered_on`."""
    require(may_register(by) or (by is VISITOR and bool(details.get("elsewhere"))))
    if not is_officer(by):
        club = club_of(by) if isinstance(by, User) else None
        require(details.setdefault("club", club) in (None, club) and "registered_on" not in details)
    event = Event(rating_list=locked(rating_list), registered_by=account_of(by))
    _check_details(event, details)
    details = {"registered_on": today()} | details
    rulebook = rating_list.rules.on(details["first_day"])
    if not rulebook.category(details.get("category", event.category)).owes_report:
        details["fide_rated"] = False
    # An archive's events were forwarded long ago, and one elsewhere is its organiser's to forward.
    elif rulebook.forwards_to_fide and details["registered_on"] and not details.get("elsewhere"):
        details.setdefault("fide_rated", True)
    change(by, gettext_noop("Event registered"), event, **details)
    event.deputies.add(*deputies)
    _ask_about_title(event)
    return event


@transaction.atomic
def change_event(by: Actor, event: Event, deputies: Iterable[Official] | None = None, **details: Any) -> None:
    """The day of registration stays, so deadlines for the new days are checked against it."""
    locked(event.rating_list)
    event = lock_event(by, event)
    require("fide_rated" not in details)  # That has an act of its own.
    require(
        is_officer(by) or (details.get("club", event.club) == event.club and "registered_on" not in details)
    )
    if not Event.objects.filter(pk=event.pk).unreported().exists():
        _change_only_the_club(by, event, deputies, details)
        return
    category = event.rulebook.category(details.get("category", event.category))
    if (
        category.mandatory != event.category_rules.mandatory
        and today() >= event.first_day
        and not is_officer(by)
    ):
        raise ActError(
            _("Once the event has begun, only the rating officer can change whether it must be rated.")
        )
    if details.get("kind", event.kind) != event.kind and hasattr(event, "league"):
        raise ActError(_("Only a team event has match cards."))
    details = {name: getattr(event, name) for name in ("name", "first_day", "last_day", "rounds")} | details
    _check_details(event, details)
    kept = {
        number: day
        for number, day in event.schedule.items()
        if details["first_day"] <= day <= details["last_day"] and number <= details["rounds"]
    }
    as_registered = copy(event)
    change(by, gettext_noop("Registration changed"), event, **details, round_days=stored_schedule(kept))
    for draft in event.reports.filter(state=Report.State.DRAFT):
        follow_registration(draft, as_registered, event)
    _ask_about_title(event)
    before = sorted(event.deputies.values_list("pk", flat=True))
    if deputies is not None and (after := sorted(official.pk for official in deputies)) != before:
        event.deputies.set(after)
        audit(by, gettext_noop("Deputy arbiters changed"), event, {"deputies": before}, deputies=after)


@transaction.atomic
def move_to_beginners_list(by: Actor, event: Event, rating_list: RatingList) -> None:
    """Its entry list, drafts and waiting reports go with it."""
    lock_lists()
    event = lock_event(by, event)
    require(is_officer(by) or not event.category_rules.mandatory)
    if event.elsewhere or event.reports.exclude(state__in=[*OPEN_STATES, Report.State.REPLACED]).exists():
        raise ActError(_("The officer has decided on a report of this event, so it stays on its list."))
    if not (rating_list.opening_month and rating_list.rules.on(event.first_day).gives_entry_ratings):
        raise ActError(_("An event can be moved only to a list on which nobody needs a rating."))
    if find_event(rating_list, event.name, event.first_day) not in (None, event):
        raise ActError(_("An event of this name and first day is already registered."))
    change(by, gettext_noop("Event moved to another list"), event, rating_list=rating_list)


def _change_only_the_club(
    by: Actor, event: Event, deputies: Iterable[Official] | None, details: dict[str, Any]
) -> None:
    """The club decides who is billed, so the officer can still put it right."""
    changed = {name for name, value in details.items() if getattr(event, name) != value}
    if changed != {"club"} or (deputies is not None and set(deputies) != set(event.deputies.all())):
        raise ActError(_("The event has been reported, so its registration can no longer change."))
    change(by, gettext_noop("Registration changed"), event, club=details["club"])


def _ask_about_title(event: Event) -> None:
    """The title is public at once, so ask the officer about each withheld player whom it may name."""
    title = f"{event.name}\n{event.festival}"
    for player in Unpublished().named_in(title, by_surname=event.kind == Kind.MATCH):
        PrivacyQuestion.objects.get_or_create(player=player, defaults={"kind": PrivacyQuestion.Kind.CHECK})


def _check_details(event: Event, details: dict[str, Any]) -> None:
    if details["last_day"] < details["first_day"]:
        raise ActError(_("The last day is before the first day."))
    if details.get("registered_on") and details["registered_on"] > today():
        raise ActError(_("The day of registration cannot be in the future."))
    if find_event(event.rating_list, details["name"], details["first_day"]) not in (None, event):
        raise ActError(_("An event of this name and first day is already registered."))


@transaction.atomic
def set_schedule(by: Actor, event: Event, schedule: Mapping[int, date]) -> None:
    event = lock_event(by, event)
    if outside := [
        str(number) for number, day in schedule.items() if not event.first_day <= day <= event.last_day
    ]:
        raise ActError(
            _("These rounds lie outside the event's days: %(rounds)s.") % {"rounds": ", ".join(outside)}
        )
    before = event.schedule
    change(by, gettext_noop("Schedule set"), event, round_days=stored_schedule(schedule))
    for report in event.reports.filter(state__in=OPEN_STATES):
        follow_schedule(report, before, event)


@transaction.atomic
def cancel_event(by: Actor, event: Event) -> None:
    event = lock_event(by, event)
    if event.reports.filter(state__in=[Report.State.SUBMITTED, *Report.PUBLISHED]).exists():
        raise ActError(_("The event has been reported, so it can no longer be cancelled."))
    if event.reports.filter(state=Report.State.DRAFT, games__isnull=False).exists():
        raise ActError(_("This event has a draft with games. If they are not to be rated, discard it first."))
    if counting_cards(event).exists():
        raise ActError(_("This event has match cards. If they are not to be rated, strike them out first."))
    if event.category_rules.mandatory and today() >= event.first_day and not is_officer(by):
        raise ActError(
            _("This event must be rated. Once it has begun, only the rating officer can cancel it.")
        )
    change(by, gettext_noop("Event cancelled"), event, state=Event.State.CANCELLED)
