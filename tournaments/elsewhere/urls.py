from django.urls import path

from tournaments.elsewhere import views

urlpatterns = [
    path("elsewhere/", views.announce, name="announce"),
    path("elsewhere/<slug:token>/", views.private, name="elsewhere"),
    path("admin/events/record-call/", views.record_call, name="record_call"),
]
