from django.urls import path

from ratings.statistics import views

urlpatterns = [
    path("statistics/", views.statistics, name="statistics"),
    path("statistics/<slug:code>/", views.statistics, name="statistics"),
]
