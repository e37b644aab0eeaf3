from django.urls import path

from players import setup, views

urlpatterns = [
    path("admin/setup/<token>/", setup.setup, name="setup"),
    path("admin/officials/add/", views.add_official, name="add_official"),
]
