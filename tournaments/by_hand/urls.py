from django.urls import path

from tournaments.by_hand import views

arbiter = [
    path("<id:pk>/by-hand/", views.start, name="by_hand"),
    path("reports/<id:pk>/reopen/", views.reopen, name="reopen"),
    path("reports/<id:pk>/seats/", views.seats, name="seats"),
    path("reports/<id:pk>/sheets/", views.sheets, name="sheets"),
    path("reports/<id:pk>/sheets/grid/", views.grid, name="grid"),
    path("reports/<id:pk>/sheets/match/", views.sheet, name="match"),
    path("reports/<id:pk>/sheets/<id:number>/", views.sheet, name="round"),
    path("reports/<id:pk>/games/<id:game>/", views.correct_game, name="correct_game"),
]
