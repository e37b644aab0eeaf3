from django.urls import path

from ratings.public.views import calculator, calendar, clubs, events, home, lists, players, rules

urlpatterns = [
    path("", home.home, name="home"),
    path("search/", home.search, name="search"),
    path("lists/<slug:code>/latest/", lists.ranking, name="list"),
    path("lists/<slug:code>/<month:month>/", lists.ranking, name="list"),
    path("lists/<slug:code>/<month:month>/<int:number>/", lists.ranking, name="list"),
    path("lists/<slug:code>/latest/titled/", lists.titled, name="titled"),
    path("lists/<slug:code>/<month:month>/<int:number>/titled/", lists.titled, name="titled"),
    path("releases/", lists.releases, name="releases"),
    path("clubs/", clubs.clubs, name="clubs"),
    path("clubs/<int:pk>/", clubs.club, name="club"),
    path("calendar/", calendar.calendar, name="calendar"),
    path("calendar/<month:month>/", calendar.calendar, name="calendar"),
    path("players/<national_id>/", players.player, name="player"),
    path("players/<national_id>/<slug:code>/<month:month>/", players.calculation, name="calculation"),
    path(
        "players/<national_id>/<slug:code>/<month:month>/<int:number>/",
        players.calculation,
        name="calculation",
    ),
    path("players/<national_id>/against/<other_id>/", players.head_to_head, name="head_to_head"),
    path("events/<int:pk>/", events.event, name="event"),
    path("calculator/", calculator.calculator, name="calculator"),
    path("calculator/<slug:code>/", calculator.calculator, name="calculator"),
    path("rules/", rules.rules, name="rules"),
    path("rules/<slug:code>/", rules.rules, name="rules"),
]
