from django.urls import path

from federation.office import views

urlpatterns = [
    path("colour.css", views.colour, name="colour"),
    path("logo.png", views.logo, name="logo"),
    path("admin/settings/", views.office_settings, name="office_settings"),
]
