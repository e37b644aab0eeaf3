from django.urls import path

from ratings.feeds import views

urlpatterns = [
    path("calendar/events.ics", views.events, name="events_calendar"),
    path("clubs/<id:pk>/events.ics", views.club, name="club_calendar"),
    path("leagues/teams/<id:pk>/fixtures.ics", views.team, name="team_calendar"),
    path("releases/feed.atom", views.releases, name="releases_feed"),
]
