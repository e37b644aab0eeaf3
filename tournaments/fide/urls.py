from django.urls import path

from tournaments.fide import views

arbiter = [
    path("reports/<int:pk>/trf/", views.trf_file, name="trf"),
]
urlpatterns = [
    path("admin/events/reports/<int:pk>/forwarded/", views.forwarded, name="forwarded"),
]
