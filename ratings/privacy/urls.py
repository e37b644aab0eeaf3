from django.urls import path

from ratings.privacy import views

urlpatterns = [
    path("admin/players/<int:pk>/withhold/", views.withhold, name="withhold"),
    path("admin/players/<int:pk>/mentions/", views.mentions, name="mentions"),
    path("admin/players/<int:pk>/erase/", views.erase, name="erase"),
    path("admin/events/lines/<int:pk>/", views.decide_line, name="decide_line"),
]
