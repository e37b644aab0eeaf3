"""A player's games in the events that the old system rated."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ratings.public.past_games import by_event, past_games, with_names
from ratings.public.views.players import find_player, public_page

EVENTS_PER_PAGE = 20


def past_events(request: HttpRequest, national_id: str) -> HttpResponse:
    player = find_player(national_id)
    if player.merged_into:
        return redirect("past_events", player.merged_into.national_id)
    page = Paginator(by_event(past_games(player)), EVENTS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"player": player, "page": page, "events": with_names(list(page))}
    # It names guests, whose age is often unknown.
    return public_page(request, "ratings/public/players/past_events.html", context, noindex=True)
