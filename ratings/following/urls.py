from django.urls import path

from ratings.following import views

urlpatterns = [
    path("follow/players/<text:national_id>/", views.follow_player, name="follow_player"),
    path("follow/clubs/<id:pk>/", views.follow_club, name="follow_club"),
    path("follow/confirm/<slug:token>/", views.confirm, name="confirm_following"),
    path("following/<slug:token>/", views.own_page, name="following"),
    path("stop/<slug:token>/", views.stop, name="stop_following"),
]
