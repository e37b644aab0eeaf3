from django.urls import path

from players.officials import views

urlpatterns = [
    path("admin/officials/not-invited/", views.invite_imported, name="invite_imported"),
    path("admin/setup/<token>/", views.setup, name="setup"),
    path("admin/officials/invite/", views.invite_official, name="invite_official"),
    path("admin/officials/<id:pk>/", views.official, name="official"),
    path("admin/officials/<id:pk>/change/", views.change_official, name="change_official"),
    path("admin/officials/<id:pk>/deactivate/", views.deactivate_official, name="deactivate_official"),
    path("admin/officials/<id:pk>/reactivate/", views.reactivate_official, name="reactivate_official"),
    path("admin/officials/<id:pk>/password-link/", views.send_password_link, name="send_password_link"),
    path("admin/officials/<id:pk>/licences/add/", views.add_licence, name="add_licence"),
    path("admin/licences/<id:pk>/", views.change_licence, name="change_licence"),
    path("admin/licences/<id:pk>/end/", views.end_licence, name="end_licence"),
]
