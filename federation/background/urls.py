from django.urls import path

from federation.background import views

urlpatterns = [
    path("jobs/<slug:key>/", views.job, name="job"),
    path("admin/jobs/<slug:key>/", views.job, name="desk_job"),
]
