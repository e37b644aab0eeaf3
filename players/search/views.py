from django.http import HttpRequest, JsonResponse

from federation.web.pages import actor_of
from players.search.suggestions import player_suggestions, suggestions_response, typed_text


def suggest_players(request: HttpRequest) -> JsonResponse:
    return suggestions_response(player_suggestions(typed_text(request), actor_of(request)))
