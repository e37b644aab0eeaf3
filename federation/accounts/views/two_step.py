"""The pages on which two-step sign-in is turned on and off."""

from textwrap import wrap

import segno
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.accounts.acts import two_step
from federation.accounts.forms import PasswordForm, TurnOnForm
from federation.accounts.views.sign_in import VERIFIED_DEVICE
from federation.models import User
from federation.web.pages import bind, for_officers, for_officials, form_page, stay_signed_in, user_of

OFFERED, HAS_NEW_CODES = "offered_device", "has_new_codes"  # session keys


@for_officials
def turn_on_or_off(request: HttpRequest) -> HttpResponse:
    is_on = bool(two_step.device_of(user_of(request)))
    if request.method == "POST" and is_on == ("code" in request.POST):
        return redirect(request.path)  # The form is out of date: it asks for the current state.
    return _turn_off(request) if is_on else _turn_on(request)


def _turn_on(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    offered = two_step.offered_to(user)
    device = two_step.offer(user, fresh=not offered or offered.pk != request.session.get(OFFERED))
    request.session[OFFERED] = device.pk

    def save(form: TurnOnForm) -> str:
        request.session[VERIFIED_DEVICE] = two_step.turn_on(user, **form.cleaned_data).pk
        request.session[HAS_NEW_CODES] = True
        stay_signed_in(request, user)
        messages.success(request, _("Two-step sign-in is on."))
        return reverse("recovery_codes")

    form, key = bind(request, TurnOnForm), " ".join(wrap(two_step.key_text(device), 4))
    return form_page(
        request,
        form,
        save,
        "federation/accounts/two_step.html",
        title=_("Two-step sign-in"),
        button=_("Turn it on"),
        key=key,
    )


def _turn_off(request: HttpRequest) -> HttpResponse:
    def save(form: PasswordForm) -> str:
        two_step.turn_off(user_of(request), form.cleaned_data["password"])
        stay_signed_in(request, user_of(request))
        messages.success(request, _("Two-step sign-in is off."))
        return reverse(settings.LOGIN_REDIRECT_URL)

    form = bind(request, PasswordForm)
    intro = _("Two-step sign-in is on. To move to a new phone, turn it off and then on again.")
    context = {"title": _("Two-step sign-in"), "intro": intro, "button": _("Turn it off")}
    return form_page(request, form, save, "federation/accounts/two_step_on.html", **context)


@for_officials
def recovery_codes(request: HttpRequest) -> HttpResponse:
    """New codes are shown once, to the session that made them."""
    user, title = user_of(request), _("Recovery codes")
    if not two_step.device_of(user):
        return redirect("two_step")
    codes = two_step.recovery_codes(user)
    if request.method == "GET" and request.session.pop(HAS_NEW_CODES, False):
        context = {"title": title, "codes": codes, "then": settings.LOGIN_REDIRECT_URL}
        return render(request, "federation/accounts/recovery_codes.html", context)

    def renew(form: PasswordForm) -> str:
        two_step.renew_recovery_codes(user, form.cleaned_data["password"])
        request.session[HAS_NEW_CODES] = True
        return request.path

    intro = _("Recovery codes left: %(count)s. If you make new codes, the old ones stop working.") % {
        "count": len(codes)
    }
    form = bind(request, PasswordForm)
    return form_page(request, form, renew, title=title, intro=intro, button=_("Make new codes"))


@for_officials
def qr_code(request: HttpRequest) -> HttpResponse:
    """Only for the session that was offered the key, and never once it is confirmed."""
    device = two_step.offered_to(user_of(request))
    if not device or device.pk != request.session.get(OFFERED):
        raise Http404
    response = HttpResponse(content_type="image/svg+xml")
    segno.make_qr(two_step.key_address(device)).save(response, kind="svg", light="white", omitsize=True)  # type: ignore[arg-type]
    return response


@for_officers
def remove_two_step(request: HttpRequest, pk: int) -> HttpResponse:
    colleague = get_object_or_404(User, pk=pk)

    def remove(form: forms.Form) -> str:
        two_step.remove_device(user_of(request), colleague)
        messages.success(request, _("Two-step sign-in is off."))
        return reverse(settings.LOGIN_REDIRECT_URL)

    intro = _(
        "They will be signed out everywhere, and their password alone will open the account. "
        "Make sure that they asked for this themselves."
    )
    form, title = bind(request, forms.Form), _("Remove two-step sign-in")
    return form_page(request, form, remove, title=title, about=colleague.name, intro=intro, button=title)
