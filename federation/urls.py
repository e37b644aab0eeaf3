from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path, register_converter, reverse_lazy

from federation import views
from federation.converters import MonthConverter

register_converter(MonthConverter, "month")

urlpatterns = [
    path("accounts/login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/", views.signed_in, name="signed_in"),
    path(
        "accounts/password/<uidb64>/<token>/",
        auth.PasswordResetConfirmView.as_view(
            template_name="accounts/choose_password.html", success_url=reverse_lazy("login")
        ),
        name="password_reset_confirm",
    ),
    path("admin/settings/", views.office_settings, name="office_settings"),
    path("admin/lists/add/", views.add_list, name="add_list"),
    path("admin/lists/<int:pk>/settings/", views.list_settings, name="list_settings"),
    path("", include("players.urls")),
    path("", include("tournaments.urls")),
    path("", include("ratings.urls")),
    path("admin/", admin.site.urls),
]
