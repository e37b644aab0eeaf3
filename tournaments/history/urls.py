from django.urls import path

from tournaments.history import views

urlpatterns = [
    path("admin/events/reports/<id:pk>/keep-as-history/", views.keep, name="keep_as_history"),
    path("admin/events/reports/<id:pk>/rate-after-all/", views.rate, name="rate_after_all"),
    path("admin/events/<id:pk>/take-out/", views.take_out, name="take_out"),
]
