from django.urls import path

from tournaments.matching import views

arbiter = [
    path("reports/<id:pk>/players/", views.identify, name="identify"),
]
