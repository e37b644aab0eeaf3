from django.urls import path

from ratings.lists import views

urlpatterns = [
    path("admin/lists/add/", views.add_list, name="add_list"),
    path("admin/lists/<id:pk>/settings/", views.list_settings, name="list_settings"),
    path("admin/rankings/<id:pk>/unsent/", views.unsent_ranking, name="unsent_ranking"),
]
