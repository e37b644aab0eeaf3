from django.urls import path

from tournaments.privacy import views

urlpatterns = [
    path("admin/events/<id:pk>/title/", views.change_title, name="change_title"),
]
