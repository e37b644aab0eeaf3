from django.urls import path

from players.officials import views

urlpatterns = [
    path("admin/setup/<token>/", views.setup, name="setup"),
    path("admin/officials/invite/", views.invite_official, name="invite_official"),
    path("admin/officials/<int:pk>/", views.official, name="official"),
    path("admin/officials/<int:pk>/change/", views.change_official, name="change_official"),
    path("admin/officials/<int:pk>/deactivate/", views.deactivate_official, name="deactivate_official"),
    path("admin/officials/<int:pk>/reactivate/", views.reactivate_official, name="reactivate_official"),
    path("admin/officials/<int:pk>/password-link/", views.send_password_link, name="send_password_link"),
    path("admin/officials/<int:pk>/licences/add/", views.add_licence, name="add_licence"),
    path("admin/licences/<int:pk>/", views.change_licence, name="change_licence"),
    path("admin/licences/<int:pk>/end/", views.end_licence, name="end_licence"),
]
