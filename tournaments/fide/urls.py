from django.urls import path

from tournaments.fide import views

arbiter = [
    path("reports/<id:pk>/trf/", views.trf_file, name="trf"),
]
urlpatterns = [
    path("admin/events/reports/<id:pk>/forwarded/", views.forwarded, name="forwarded"),
]
