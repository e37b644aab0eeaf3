from django.urls import path

from players.renewals import views

urlpatterns = [
    path("admin/renewals/", views.overview, name="renewals"),
    path("admin/renewals/open/", views.open_season, name="open_season"),
    path("admin/renewals/close/", views.close_season, name="close_season"),
    path("admin/renewals/stop/", views.stop, name="stop_renewing"),
    path("admin/renewals/clubs/", views.renew_any_club, name="renew_club"),
    path("admin/renewals/clubs/<id:pk>/", views.renew_any_club, name="renew_club"),
    path("my-club/renew/", views.renew_own_club, name="renew_own_club"),
]
