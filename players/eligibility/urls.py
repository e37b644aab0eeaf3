from django.urls import path

from players.eligibility import views

urlpatterns = [
    path("admin/members/<id:pk>/suspend/", views.suspend, name="suspend_player"),
    path("admin/suspensions/<id:pk>/", views.change, name="change_suspension"),
    path("admin/suspensions/<id:pk>/delete/", views.delete, name="delete_suspension"),
]
