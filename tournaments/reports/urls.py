from django.urls import path

from tournaments.reports import views

arbiter = [
    path("unregistered/", views.unregistered, name="unregistered"),
    path("games.csv", views.template, name="template"),
    path("<id:pk>/upload/", views.upload, name="upload"),
    path("reports/<id:pk>/", views.report, name="report"),
    path("reports/<id:pk>/particulars/", views.particulars, name="particulars"),
    path("reports/<id:pk>/winners/", views.winners, name="winners"),
    path("reports/<id:pk>/send/", views.submit, name="submit"),
    path("reports/<id:pk>/discard/", views.discard, name="discard"),
    path("reports/<id:pk>/original/", views.original, name="original"),
]
