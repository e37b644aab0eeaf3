"""Signing in. With two steps, nobody is signed in until both are done."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from federation import totp
from federation.acts import Refusal
from federation.middleware import Handler
from federation.models import User
from federation.pages import bind, form_page
from federation.throttle import Limit, client_address, limited_failures

HOUR = timedelta(hours=1)
TIME_FOR_CODE = timedelta(minutes=10)
AWAITED, SHOWN_DEVICE = "awaited_code", "shown_device"  # in the session
KNOWN_BROWSER = "known_browser"


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        email, address = self.cleaned_data["username"].lower(), client_address(self.request)
        # The narrowest first: what it refuses does not count against the wider ones.
        limits = [
            Limit("sign in", f"{address} {email}", 5, totp.QUARTER),
            Limit("sign in from", address, 50, totp.QUARTER),
        ]
        # Even strangers at many addresses cannot lock an official out of their usual browser.
        if not self.request.get_signed_cookie(KNOWN_BROWSER, default=None, salt=email):
            limits.append(Limit("sign in as", email, 100, HOUR))
        try:
            with limited_failures(*limits):
                return super().clean()
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class SignIn(LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        user = form.get_user()
        assert isinstance(user, User)
        if totp.device_of(user):
            self.request.session.flush()
            self.request.session[AWAITED] = {
                "user": user.pk,
                "hash": user.get_session_auth_hash(),
                "until": (timezone.now() + TIME_FOR_CODE).timestamp(),
                "next": self.get_success_url(),
            }
            response: HttpResponse = redirect("sign_in_code")
        else:
            response = super().form_valid(form)
        response.set_signed_cookie(
            KNOWN_BROWSER,
            "1",
            salt=user.email,
            max_age=timedelta(days=365),
            path=self.request.path,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Code from your app"),
        max_length=12,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric", "dir": "ltr"}),
    )


@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    awaited = request.session.get(AWAITED)
    if not awaited or awaited["until"] < timezone.now().timestamp():
        return redirect("login")
    user = User.objects.filter(pk=awaited["user"], is_active=True).first()
    if not user or user.get_session_auth_hash() != awaited["hash"] or not totp.device_of(user):
        return redirect("login")

    def let_in(form: CodeForm) -> str:
        codes = len(totp.recovery_codes(user))
        device = totp.check_code(user, form.cleaned_data["code"])
        del request.session[AWAITED]
        login(request, user)
        request.session[SHOWN_DEVICE] = device.pk
        if (left := len(totp.recovery_codes(user))) < codes:
            text = _(
                "That recovery code is used up. Codes left: %(count)s. "
                "If your phone is lost, turn two-step sign-in off and on again."
            )
            messages.warning(request, text % {"count": left})
        return str(awaited["next"])

    form = bind(request, CodeForm)
    form.fields["code"].widget.attrs |= {"autofocus": True, "inputmode": "text", "autocapitalize": "none"}
    return form_page(
        request, form, let_in, "accounts/code.html", title=_("Two-step sign-in"), button=_("Sign in")
    )


def require_code(get_response: Handler) -> Handler:
    """Middleware: ends any session that has not shown the account's code, however it was opened."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SESSION_COOKIE_NAME in request.COOKIES and isinstance(request.user, User):
            device = totp.device_of(request.user)
            if device and request.session.get(SHOWN_DEVICE) != device.pk:
                logout(request)
        return get_response(request)

    return middleware
