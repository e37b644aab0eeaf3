from django.urls import path

from ratings.importing import views

urlpatterns = [
    path("admin/clubs/import/", views.import_clubs, name="import_clubs"),
    path("admin/officials/import/", views.import_officials, name="import_officials"),
    path("admin/lists/<id:pk>/open/", views.open_empty, name="open_empty_list"),
    path("admin/register/import/", views.import_register, name="import_register"),
    path("admin/register/import/newcomers/", views.import_newcomers, name="import_newcomers"),
    path("admin/register/import/<id:pk>/", views.confirm, name="confirm_import"),
]
