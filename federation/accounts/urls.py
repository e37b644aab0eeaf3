from django.contrib.auth.views import LogoutView
from django.urls import path

from federation.accounts.views import passwords, sign_in, two_step
from federation.web.pages import for_staff

urlpatterns = [
    path("accounts/login/", sign_in.SignIn.as_view(), name="login"),
    path("accounts/login/code/", sign_in.enter_code, name="sign_in_code"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/two-step/", two_step.turn_on_or_off, name="two_step"),
    path("accounts/two-step/recovery-codes/", two_step.recovery_codes, name="recovery_codes"),
    path("accounts/two-step/key.svg", two_step.qr_code, name="two_step_qr"),
    path("admin/accounts/<id:pk>/remove-two-step/", two_step.remove_two_step, name="remove_two_step"),
    path("accounts/password/", passwords.change_password, name="change_password"),
    path("accounts/password/forgot/", passwords.forgot_password, name="forgot_password"),
    path(
        "accounts/password/<uidb64>/<token>/",
        passwords.ChoosePassword.as_view(),
        name="password_reset_confirm",
    ),
    # In place of the admin's own page, which would leave no audit entry.
    path("admin/password_change/", for_staff(passwords.change_password), name="desk_change_password"),
]
