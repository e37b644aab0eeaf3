from django.urls import path

from ratings.archives import views

urlpatterns = [
    path("admin/archives/", views.archives, name="archives"),
    path("admin/archives/<id:pk>/", views.archive, name="archive"),
    path("admin/archives/<id:pk>/answers/", views.answers, name="answer_archive"),
    path("admin/archives/<id:pk>/names/", views.settled_names, name="archive_names"),
    path("admin/archives/<id:pk>/delete/", views.delete, name="delete_archive"),
    path("admin/archives/files/<id:pk>/", views.file, name="archive_file"),
]
