from django.urls import path

from ratings.exports import views

urlpatterns = [
    path("admin/register/download/", views.download_register, name="download_register"),
    path("my-club/download/", views.download_club, name="download_club"),
    path("lists/all.<slug:format>", views.all_lists_file, name="all_lists_file"),
    path("lists/<slug:code>/latest/list.<slug:format>", views.list_file, name="list_file"),
    path("lists/<slug:code>/<month:month>/list.<slug:format>", views.list_file, name="list_file"),
    path("lists/<slug:code>/<month:month>/<id:number>/list.<slug:format>", views.list_file, name="list_file"),
    path("clubs/<id:pk>/<slug:code>/latest/list.<slug:format>", views.list_file, name="club_file"),
]
