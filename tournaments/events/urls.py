from django.urls import path

from tournaments.events.views import events, registration

arbiter = [
    path("", events.mine, name="mine"),
    path("register/", registration.register, name="register"),
    path("<id:pk>/", events.event, name="event"),
    path("<id:pk>/change/", registration.change, name="change"),
    path("<id:pk>/move/<slug:code>/", registration.move, name="move"),
    path("<id:pk>/schedule/", registration.schedule, name="schedule"),
    path("<id:pk>/entry-list/", registration.entry_list, name="entry_list"),
    path("<id:pk>/cancel/", registration.cancel, name="cancel"),
]
urlpatterns = [
    path("accounts/", events.signed_in, name="signed_in"),
]
