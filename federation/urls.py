from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path, register_converter

from federation import password_pages, views
from federation.converters import MonthConverter
from federation.languages import choose_language
from federation.pages import for_staff

register_converter(MonthConverter, "month")

urlpatterns = [
    path("language/<slug:code>/", choose_language, name="language"),
    path("accounts/login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/", views.signed_in, name="signed_in"),
    path("accounts/password/", password_pages.change_password, name="change_password"),
    path("accounts/password/forgot/", password_pages.forgot_password, name="forgot_password"),
    path(
        "accounts/password/<uidb64>/<token>/",
        password_pages.ChoosePassword.as_view(),
        name="password_reset_confirm",
    ),
    # In place of the admin's own page, which would leave no audit entry.
    path("admin/password_change/", for_staff(password_pages.change_password), name="desk_change_password"),
    path("colour.css", views.colour, name="colour"),
    path("logo.png", views.logo, name="logo"),
    path("admin/settings/", views.office_settings, name="office_settings"),
    path("admin/lists/add/", views.add_list, name="add_list"),
    path("admin/lists/<int:pk>/settings/", views.list_settings, name="list_settings"),
    path("", include("players.urls")),
    path("", include("tournaments.urls")),
    path("", include("ratings.urls")),
    path("admin/", admin.site.urls),
]
