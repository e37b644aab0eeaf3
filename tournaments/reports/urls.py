from django.urls import path

from tournaments.reports import views

arbiter = [
    path("unregistered/", views.unregistered, name="unregistered"),
    path("games.csv", views.template, name="template"),
    path("<int:pk>/upload/", views.upload, name="upload"),
    path("reports/<int:pk>/", views.report, name="report"),
    path("reports/<int:pk>/particulars/", views.particulars, name="particulars"),
    path("reports/<int:pk>/winners/", views.winners, name="winners"),
    path("reports/<int:pk>/send/", views.submit, name="submit"),
    path("reports/<int:pk>/discard/", views.discard, name="discard"),
    path("reports/<int:pk>/original/", views.original, name="original"),
]
