from django.urls import path

from tournaments.matching import views

arbiter = [
    path("reports/<int:pk>/players/", views.identify, name="identify"),
]
