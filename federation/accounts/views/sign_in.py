"""Signing in. With two steps, nobody is signed in until both are done."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from federation.accounts.acts import two_step
from federation.accounts.forms import KNOWN_BROWSER_COOKIE, CodeForm, SignInForm
from federation.models import User
from federation.web.middleware import Handler
from federation.web.pages import bind, form_page

TIME_FOR_CODE = timedelta(minutes=10)
AWAITED_CODE, VERIFIED_DEVICE = "awaited_code", "shown_device"  # session keys


class SignIn(LoginView):
    template_name = "federation/accounts/login.html"
    form_class = SignInForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        user = form.get_user()
        assert isinstance(user, User)
        if two_step.device_of(user):
            self.request.session.flush()
            self.request.session[AWAITED_CODE] = {
                "user": user.pk,
                "hash": user.get_session_auth_hash(),
                "until": (timezone.now() + TIME_FOR_CODE).timestamp(),
                "next": self.get_success_url(),
            }
            response: HttpResponse = redirect("sign_in_code")
        else:
            response = super().form_valid(form)
        response.set_signed_cookie(
            KNOWN_BROWSER_COOKIE,
            "1",
            salt=user.email,
            max_age=timedelta(days=365),
            path=self.request.path,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response


@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    awaited = request.session.get(AWAITED_CODE)
    if not awaited or awaited["until"] < timezone.now().timestamp():
        return redirect("login")
    user = User.objects.filter(pk=awaited["user"], is_active=True).first()
    if not user or user.get_session_auth_hash() != awaited["hash"] or not two_step.device_of(user):
        return redirect("login")

    def let_in(form: CodeForm) -> str:
        codes = len(two_step.recovery_codes(user))
        device = two_step.check_code(user, form.cleaned_data["code"])
        del request.session[AWAITED_CODE]
        login(request, user)
        request.session[VERIFIED_DEVICE] = device.pk
        if (left := len(two_step.recovery_codes(user))) < codes:
            text = _(
                "That recovery code is used up. Codes left: %(count)s. "
                "If your phone is lost, turn two-step sign-in off and on again."
            )
            messages.warning(request, text % {"count": left})
        return str(awaited["next"])

    form = bind(request, CodeForm)
    form.fields["code"].widget.attrs |= {"autofocus": True, "inputmode": "text", "autocapitalize": "none"}
    return form_page(
        request,
        form,
        let_in,
        "federation/accounts/code.html",
        title=_("Two-step sign-in"),
        button=_("Sign in"),
    )


def require_code(get_response: Handler) -> Handler:
    """Middleware: end any session, however it began, in which the account's code has not been entered."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SESSION_COOKIE_NAME in request.COOKIES and isinstance(request.user, User):
            device = two_step.device_of(request.user)
            if device and request.session.get(VERIFIED_DEVICE) != device.pk:
                logout(request)
        return get_response(request)

    return middleware
