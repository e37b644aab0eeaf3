from django.urls import path

from ratings.season_report import views

urlpatterns = [path("admin/season-report/", views.season_report, name="season_report")]
