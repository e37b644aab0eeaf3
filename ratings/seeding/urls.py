from django.urls import path

from ratings.seeding import views

urlpatterns = [path("my-events/<id:pk>/seeding/", views.seeding_list, name="seeding_list")]
