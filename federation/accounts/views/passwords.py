"""The pages on which officials ask for, choose and change a password."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.accounts.acts import passwords
from federation.accounts.forms import ChangePasswordForm, EmailForm
from federation.accounts.throttle import client_address
from federation.models import User
from federation.web.pages import bind, for_officials, form_page, user_of


def forgot_password(request: HttpRequest) -> HttpResponse:
    def ask(form: EmailForm) -> str:
        passwords.ask_for_password_link(form.cleaned_data["email"], client_address(request))
        messages.success(request, _("If that address has an account, a link is on its way to it."))
        return reverse("login")

    title = _("Forgot your password?")
    if not settings.MAIL_SERVER:
        return render(request, "federation/accounts/ask_the_officer.html", {"title": title})
    intro = _("We will e-mail you a link to choose a new one.")
    return form_page(
        request, bind(request, EmailForm), ask, title=title, intro=intro, button=_("Send the link")
    )


class ChoosePassword(PasswordResetConfirmView):
    template_name = "federation/accounts/choose_password.html"
    token_generator = passwords.AnyLink()

    def get_user(self, uidb64: str) -> User | None:
        user = super().get_user(uidb64)
        return user if isinstance(user, User) and user.is_active else None

    def form_valid(self, form: "SetPasswordForm[User]") -> HttpResponse:
        passwords.change_password(form.user, form.cleaned_data["new_password1"])
        messages.success(self.request, _("Your password is saved. You can sign in now."))
        return redirect("login")


@for_officials
def change_password(request: HttpRequest) -> HttpResponse:
    user = user_of(request)

    def save(form: PasswordChangeForm) -> str:
        passwords.change_password(user, form.cleaned_data["new_password1"])
        update_session_auth_hash(request, user)
        messages.success(request, _("Your password is changed."))
        return reverse(settings.LOGIN_REDIRECT_URL)

    form = bind(request, ChangePasswordForm, user)
    return form_page(request, form, save, title=_("Change password"), button=_("Change the password"))
