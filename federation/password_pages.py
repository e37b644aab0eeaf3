"""The pages on which officials ask for, choose and change a password."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from federation import accounts, totp
from federation.acts import Refusal
from federation.models import User
from federation.pages import bind, for_officials, form_page, user_of
from federation.throttle import client_address


class AddressForm(forms.Form):
    email = forms.EmailField(
        label=gettext_lazy("E-mail address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


def forgot_password(request: HttpRequest) -> HttpResponse:
    def ask(form: AddressForm) -> str:
        accounts.ask_for_password_link(form.cleaned_data["email"], client_address(request))
        messages.success(request, _("If that address has an account, a link is on its way to it."))
        return reverse("login")

    title = _("Forgot your password?")
    if not settings.MAIL_SERVER:
        return render(request, "accounts/ask_the_officer.html", {"title": title})
    intro = _("We will send you a link with which you choose a new one.")
    return form_page(
        request, bind(request, AddressForm), ask, title=title, intro=intro, button=_("Send the link")
    )


class ChoosePassword(PasswordResetConfirmView):
    template_name = "accounts/choose_password.html"
    token_generator = accounts.AnyLink()

    def get_user(self, uidb64: str) -> User | None:
        user = super().get_user(uidb64)
        return user if isinstance(user, User) and user.is_active else None

    def form_valid(self, form: "SetPasswordForm[User]") -> HttpResponse:
        accounts.change_password(form.user, form.cleaned_data["new_password1"])
        messages.success(self.request, _("Your password is saved. You can sign in now."))
        return redirect("login")


class ChangePasswordForm(PasswordChangeForm):
    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        try:
            totp.check_password(self.user, password)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return password


@for_officials
def change_password(request: HttpRequest) -> HttpResponse:
    user = user_of(request)

    def save(form: PasswordChangeForm) -> str:
        accounts.change_password(user, form.cleaned_data["new_password1"])
        update_session_auth_hash(request, user)
        messages.success(request, _("Your password is changed."))
        return reverse("signed_in")

    form = bind(request, ChangePasswordForm, user)
    return form_page(request, form, save, title=_("Change password"), button=_("Save"))
