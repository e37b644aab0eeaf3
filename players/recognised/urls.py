from django.urls import path

from players.recognised import views

urlpatterns = [
    path("admin/recognised/load/", views.import_recognised, name="import_recognised"),
    path("admin/recognised/<id:pk>/", views.recognised, name="recognised"),
    path("admin/recognised/<id:pk>/delete/", views.delete_recognised, name="delete_recognised"),
]
