from django.urls import path

from tournaments.by_hand import views

arbiter = [
    path("<int:pk>/by-hand/", views.start, name="by_hand"),
    path("reports/<int:pk>/reopen/", views.reopen, name="reopen"),
    path("reports/<int:pk>/seats/", views.seats, name="seats"),
    path("reports/<int:pk>/sheets/", views.sheets, name="sheets"),
    path("reports/<int:pk>/sheets/grid/", views.grid, name="grid"),
    path("reports/<int:pk>/sheets/match/", views.sheet, name="match"),
    path("reports/<int:pk>/sheets/<int:number>/", views.sheet, name="round"),
    path("reports/<int:pk>/games/<int:game>/", views.correct_game, name="correct_game"),
]
