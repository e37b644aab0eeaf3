from django.urls import path

from ratings.privacy import views

urlpatterns = [
    path("admin/players/<id:pk>/withhold/", views.withhold, name="withhold"),
    path("admin/players/<id:pk>/mentions/", views.mentions, name="mentions"),
    path("admin/players/<id:pk>/erase/", views.erase, name="erase"),
    path("admin/events/lines/<id:pk>/", views.decide_line, name="decide_line"),
]
