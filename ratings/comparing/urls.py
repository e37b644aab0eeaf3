from django.urls import path

from ratings.comparing import views

urlpatterns = [
    path("admin/lists/compare/", views.compare_lists, name="compare_lists"),
    path("admin/lists/compare/result/", views.comparison, name="comparison"),
]
