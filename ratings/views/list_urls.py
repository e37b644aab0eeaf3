from django.urls import path

from ratings.views import calendar, clubs, home, lists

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
]
