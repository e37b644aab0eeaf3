from django.urls import path

from ratings.views import files

urlpatterns = [
    path("lists/all.<slug:format>", files.all_lists_file, name="all_lists_file"),
    path("lists/<slug:code>/latest/list.<slug:format>", files.list_file, name="list_file"),
    path("lists/<slug:code>/<month:month>/list.<slug:format>", files.list_file, name="list_file"),
    path(
        "lists/<slug:code>/<month:month>/<int:number>/list.<slug:format>", files.list_file, name="list_file"
    ),
    path("clubs/<int:pk>/<slug:code>/latest/list.<slug:format>", files.list_file, name="club_file"),
]
