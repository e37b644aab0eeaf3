"""Who may register an event, and who may act on it."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from federation.acts import Actor, LinkHolder, Program, has_role, is_officer, require
from federation.models import User
from federation.web.pages import user_of
from players.officials.roles import club_of
from tournaments.models import Event, Report


def may_register(by: Actor) -> bool:
    return is_officer(by) or has_role(by, "arbiter", "secretary")


def events_of(by: Actor) -> QuerySet[Event]:
    """An arbiter acts on their own events and their club's, the officer on all."""
    if is_officer(by):
        return Event.objects.all()
    if isinstance(by, LinkHolder) and isinstance(by.of, Event):
        return Event.objects.filter(pk=by.of.pk)
    if isinstance(by, Program):
        return events_of(by.maker).filter(tokens=by.token.pk)
    if not isinstance(by, User) or not may_register(by):
        return Event.objects.none()
    club = club_of(by)
    as_deputy = Event.deputies.through.objects.filter(official__user=by).values("event")
    own = Q(registered_by=by) | Q(chief__user=by) | Q(pk__in=as_deputy)
    return Event.objects.filter(own | Q(club=club) if club else own)


def may_act_on(by: Actor, event: Event) -> bool:
    return events_of(by).filter(pk=event.pk).exists()


def own_event(request: HttpRequest, pk: int, *, to_read: bool = False) -> Event:
    """The board may read what only the arbiter and the officer may act on."""
    event, user = (
        get_object_or_404(Event.objects.select_related("rating_list", "club"), pk=pk),
        user_of(request),
    )
    require(may_act_on(user, event) or (to_read and user.is_staff))
    return event


def own_report(request: HttpRequest, pk: int, *, to_read: bool = False) -> Report:
    report = get_object_or_404(Report, pk=pk)
    report.event = own_event(request, report.event_id, to_read=to_read)
    return report
