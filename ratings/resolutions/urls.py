from django.urls import path

from ratings.resolutions import views

urlpatterns = [
    path("admin/lists/<id:pk>/rules/", views.list_rules, name="list_rules"),
    path("admin/lists/<id:pk>/rules/withdraw/", views.withdraw, name="withdraw_resolution"),
    path("admin/lists/<id:pk>/rules/<slug:rulebook>/resolve/", views.resolve, name="resolve"),
    path("admin/lists/<id:pk>/rules/<slug:rulebook>/what-if/", views.ask, name="ask_what_if"),
    path("admin/what-if/<id:pk>/", views.what_if, name="what_if"),
]
