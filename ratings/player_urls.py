"""The public pages of players and events."""

from django.urls import path

from ratings.views import events, players

CALCULATION = "players/<national_id>/<slug:code>/<month:month>/"

urlpatterns = [
    path("players/<national_id>/", players.player, name="player"),
    path(CALCULATION, players.calculation, name="calculation"),
    path(CALCULATION + "<int:number>/", players.calculation, name="calculation"),
    path("players/<national_id>/against/<other_id>/", players.head_to_head, name="head_to_head"),
    path("events/<int:pk>/", events.event, name="event"),
]
