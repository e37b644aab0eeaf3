from django.urls import path

from ratings.history import views

urlpatterns = [
    path("admin/moving-in/", views.moving_in, name="moving_in"),
    path("admin/moving-in/lists/", views.past_lists, name="past_lists"),
    path("admin/moving-in/lists/import/", views.import_history, name="import_history"),
    path("admin/moving-in/lists/<id:pk>/publish/", views.publish, name="publish_past_lists"),
    path("admin/moving-in/lists/<id:pk>/take-back/", views.take_back, name="take_back_past_lists"),
]
