"""The search for players, clubs and events, and its suggestions."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from federation.acts import VISITOR
from federation.web.wording import days_in_words
from players.models import Club, Membership
from players.search.finding import MOST_WORDS
from players.search.public import search_public
from players.search.suggestions import Suggestion, player_suggestions, suggestions_response, typed_text
from ratings.lists.editions import latest_editions
from ratings.public.views.lists import rated_rows
from tournaments.models import Event

MOST_PLAYERS_FOUND = 20
MOST_CLUBS_OR_EVENTS_FOUND, MOST_CLUBS_OR_EVENTS_SUGGESTED = 10, 3


def _with_every_word(query: str, *fields: str) -> Q:
    found = Q()
    for word in query.split()[:MOST_WORDS]:
        found &= Q(*((f"{field}__icontains", word) for field in fields), _connector=Q.OR)
    return found


def _clubs(query: str) -> QuerySet[Club]:
    return Club.objects.filter(_with_every_word(query, "name", "city"))


def _events(query: str) -> QuerySet[Event]:
    return Event.objects.on_the_calendar().filter(_with_every_word(query, "name", "city", "festival"))


def search(request: HttpRequest) -> HttpResponse:
    if not (query := typed_text(request)):
        return render(request, "ratings/public/lists/search.html")
    public, editions = search_public(query, MOST_PLAYERS_FOUND), latest_editions()
    memberships = Membership.objects.on(timezone.localdate()).filter(player__in=public)
    clubs = {each.player_id: each.club for each in memberships.select_related("club")}
    context = {
        "query": query,
        "editions": editions,
        "rows": rated_rows(public, editions, clubs),
        "clubs": _clubs(query)[:MOST_CLUBS_OR_EVENTS_FOUND],
        "events": _events(query)[:MOST_CLUBS_OR_EVENTS_FOUND],
    }
    return render(request, "ratings/public/lists/search.html", context)


def suggest(request: HttpRequest) -> HttpResponse:
    """Each suggestion leads to a public page, so an official gets those of a visitor."""
    if not (query := typed_text(request)):
        return suggestions_response([])
    players = [
        each._replace(url=reverse("player", args=[each.id])) for each in player_suggestions(query, VISITOR)
    ]
    clubs = [
        Suggestion(club.name, [club.city], reverse("club", args=[club.pk]))
        for club in _clubs(query)[:MOST_CLUBS_OR_EVENTS_SUGGESTED]
    ]
    events = [
        Suggestion(
            event.name, [days_in_words(event.first_day, event.last_day)], reverse("event", args=[event.pk])
        )
        for event in _events(query)[:MOST_CLUBS_OR_EVENTS_SUGGESTED]
    ]
    return suggestions_response([*players, *clubs, *events])
