"""Setting up in the browser. Only the console knows the link, and it works only while there is no officer."""

from typing import Any

from django import forms
from django.contrib.auth import login
from django.contrib.auth.password_validation import validate_password
from django.db import transaction
from django.db.models import BLANK_CHOICE_DASH
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy as _

from federation.acts import SYSTEM
from federation.models import Office, User
from federation.office.acts import found_office
from federation.office.forms import CODE_PAGES, rulebook_choices, time_zones
from federation.web.pages import bind, form_page
from players.officials import appoint_official


def needs_setup() -> bool:
    return not User.objects.filter(is_officer=True).exists()


def _token() -> str:
    return salted_hmac("players.setup", "", algorithm="sha256").hexdigest()[:32]


def setup_path() -> str:
    return reverse("setup", args=[_token()])


class OfficerForm(forms.Form):
    name = forms.CharField(label=_("Your name"), max_length=120)
    email = forms.EmailField(label=_("Your e-mail address"), max_length=254)
    password = forms.CharField(
        label=_("Choose a password"),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class FoundingForm(OfficerForm):
    federation = forms.CharField(label=_("Name of the federation"), max_length=120)
    rulebook = forms.ChoiceField(
        label=_("Rulebook of the standard list"), choices=lambda: [*BLANK_CHOICE_DASH, *rulebook_choices()]
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones, initial="UTC")
    code_page = forms.ChoiceField(
        label=_("Code page of older files"),
        choices=CODE_PAGES,
        help_text=_("How files are read that are neither UTF-8 nor UTF-16."),
    )

    field_order = ["federation", "rulebook", "time_zone", "code_page"]


def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, _token()):
        raise Http404
    if not needs_setup():
        return redirect("login")

    @transaction.atomic
    def found(form: OfficerForm) -> str:
        given: dict[str, Any] = form.cleaned_data
        if isinstance(form, FoundingForm):
            found_office(
                given["federation"], [("standard", given["rulebook"])], given["time_zone"], given["code_page"]
            )
        officer = appoint_official(
            SYSTEM, given["email"], given["name"], ["officer"], password=given["password"]
        )
        login(request, officer.user, "django.contrib.auth.backends.ModelBackend")
        return reverse("admin:index")

    form = bind(request, OfficerForm if Office.objects.exists() else FoundingForm)
    return form_page(request, form, found, title=_("Set up the office"), button=_("Set it up"))
