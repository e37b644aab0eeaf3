"""The forms for signing in, passwords and two-step sign-in."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.utils.translation import gettext_lazy

from federation.accounts.acts import two_step
from federation.accounts.throttle import Limit, client_address, limited_failures
from federation.acts import ActError

HOUR = timedelta(hours=1)
KNOWN_BROWSER_COOKIE = "known_browser"


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        email, address = self.cleaned_data["username"].lower(), client_address(self.request)
        # The narrowest limit comes first, so that a try it blocks does not count against the wider ones.
        limits = [
            Limit("sign in", f"{address} {email}", 5, two_step.QUARTER_HOUR),
            Limit("sign in from", address, 50, two_step.QUARTER_HOUR),
        ]
        # Even strangers at many addresses cannot lock an official out of their usual browser.
        if not self.request.get_signed_cookie(KNOWN_BROWSER_COOKIE, default=None, salt=email):
            limits.append(Limit("sign in as", email, 100, HOUR))
        try:
            with limited_failures(*limits):
                return super().clean()
        except ActError as error:
            raise forms.ValidationError(str(error)) from error


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Code from your app"),
        max_length=12,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric", "dir": "ltr"}),
    )


class EmailForm(forms.Form):
    email = forms.EmailField(
        label=gettext_lazy("E-mail address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class ChangePasswordForm(PasswordChangeForm):
    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        try:
            two_step.check_password(self.user, password)
        except ActError as error:
            raise forms.ValidationError(str(error)) from error
        return password


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class TurnOnForm(PasswordForm, CodeForm):
    pass
