from django.urls import path

from tournaments.events.views import events, registration

arbiter = [
    path("", events.mine, name="mine"),
    path("register/", registration.register, name="register"),
    path("<int:pk>/", events.event, name="event"),
    path("<int:pk>/change/", registration.change, name="change"),
    path("<int:pk>/schedule/", registration.schedule, name="schedule"),
    path("<int:pk>/entry-list/", registration.entry_list, name="entry_list"),
    path("<int:pk>/cancel/", registration.cancel, name="cancel"),
]
urlpatterns = [
    path("accounts/", events.signed_in, name="signed_in"),
]
