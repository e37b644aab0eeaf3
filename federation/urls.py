from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path, register_converter

from federation import health, password_pages, sign_in, totp_pages, views
from federation.converters import MonthConverter
from federation.languages import choose_language
from federation.pages import for_staff

register_converter(MonthConverter, "month")

urlpatterns = [
    path(health.PATH, health.health, name="health"),
    path("language/<slug:code>/", choose_language, name="language"),
    path("accounts/login/", sign_in.SignIn.as_view(), name="login"),
    path("accounts/login/code/", sign_in.enter_code, name="sign_in_code"),
    path("accounts/two-step/", totp_pages.two_step, name="two_step"),
    path("accounts/two-step/recovery-codes/", totp_pages.recovery_codes, name="recovery_codes"),
    path("accounts/two-step/key.svg", totp_pages.qr_code, name="two_step_qr"),
    path("admin/accounts/<int:pk>/remove-two-step/", totp_pages.remove_two_step, name="remove_two_step"),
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
