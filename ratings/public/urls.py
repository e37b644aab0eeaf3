from django.urls import path

from ratings.public.views import calculator, calendar, clubs, events, home, lists, players, rules, search

urlpatterns = [
    path("", home.home, name="home"),
    path("search/", search.search, name="search"),
    path("search/suggestions/", search.suggest, name="suggest"),
    path("lists/<slug:code>/latest/", lists.ranking, name="list"),
    path("lists/<slug:code>/<month:month>/", lists.ranking, name="list"),
    path("lists/<slug:code>/<month:month>/<id:number>/", lists.ranking, name="list"),
    path("lists/<slug:code>/latest/titled/", lists.titled, name="titled"),
    path("lists/<slug:code>/<month:month>/<id:number>/titled/", lists.titled, name="titled"),
    path("releases/", lists.releases, name="releases"),
    path("clubs/", clubs.clubs, name="clubs"),
    path("clubs/<id:pk>/", clubs.club, name="club"),
    path("calendar/", calendar.calendar, name="calendar"),
    path("calendar/<month:month>/", calendar.calendar, name="calendar"),
    path("players/<text:national_id>/", players.player, name="player"),
    path("players/<text:national_id>/<slug:code>/<month:month>/", players.calculation, name="calculation"),
    path(
        "players/<text:national_id>/<slug:code>/<month:month>/<id:number>/",
        players.calculation,
        name="calculation",
    ),
    path("players/<text:national_id>/against/", players.choose_opponent, name="choose_opponent"),
    path("players/<text:national_id>/against/<text:other_id>/", players.head_to_head, name="head_to_head"),
    path("events/<id:pk>/", events.event, name="event"),
    path("calculator/", calculator.calculator, name="calculator"),
    path("calculator/<slug:code>/", calculator.calculator, name="calculator"),
    path("rules/", rules.rules, name="rules"),
    path("rules/<slug:code>/", rules.rules, name="rules"),
]
