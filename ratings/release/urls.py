from django.urls import path

from ratings.release import views

urlpatterns = [
    path("admin/lists/<id:pk>/", views.draft, name="draft"),
    path("admin/lists/<id:pk>/<month:month>/release/", views.release_list, name="release"),
    path("admin/lists/<id:pk>/<month:month>/hold/", views.hold, name="hold"),
    path("admin/lists/<id:pk>/take-back/", views.take_back, name="take_back"),
]
