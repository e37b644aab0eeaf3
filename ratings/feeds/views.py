"""What a calendar or a feed reader subscribes to."""

from collections.abc import Callable, Iterable
from functools import wraps

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation

from federation.office.current import the_office
from federation.web.middleware import office_of
from players.models import Club
from ratings.feeds import calendars
from ratings.feeds.releases import Releases
from tournaments.models import Event, Team


def _feed(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def in_its_language(request: HttpRequest, **arguments: int) -> HttpResponse:
        if office_of(request) is None:
            raise Http404
        asked = request.GET.get("language", "")
        with translation.override(asked if asked in dict(settings.LANGUAGES) else translation.get_language()):
            return view(request, **arguments)

    return in_its_language


def _calendar(name: object, appointments: Iterable[calendars.Appointment]) -> HttpResponse:
    data = calendars.as_icalendar(str(name), list(appointments))
    return HttpResponse(data, content_type="text/calendar; charset=utf-8")


@_feed
def events(request: HttpRequest) -> HttpResponse:
    return _calendar(the_office(), calendars.of_events(Event.objects.all()))


@_feed
def club(request: HttpRequest, pk: int) -> HttpResponse:
    club = get_object_or_404(Club, pk=pk)
    return _calendar(club, calendars.of_events(club.events.all()))


@_feed
def team(request: HttpRequest, pk: int) -> HttpResponse:
    """A cancelled league has no pages any more, but its subscribers must learn of it."""
    team = get_object_or_404(Team.objects.filter(division__league__has_fixtures=True), pk=pk)
    return _calendar(f"{team} · {team.division.league}", calendars.of_team(team))


@_feed
def releases(request: HttpRequest) -> HttpResponse:
    return Releases()(request)
