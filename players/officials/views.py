"""Officials and their licences, in the admin, and the first set-up."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.accounts.acts import passwords
from federation.acts import SYSTEM
from federation.models import Office
from federation.office.acts import found_office
from federation.office.current import today
from federation.web.pages import (
    bind,
    confirmation_page,
    for_officers,
    for_staff,
    form_page,
    press,
    stay_signed_in,
    user_of,
)
from federation.web.wording import with_details
from players.models import Licence, Official
from players.officials import acts, invitations
from players.officials.forms import (
    ROLE_NAMES,
    FoundingForm,
    InvitationsForm,
    LicenceForm,
    OfficerForm,
    OfficialForm,
)
from players.officials.roles import roles_of
from players.officials.setup import needs_setup, setup_token


def _official(pk: int) -> Official:
    return get_object_or_404(Official.objects.select_related("user", "club"), pk=pk)


def _page(pk: int) -> str:
    return reverse("official", args=[pk])


def _keep_link_for_page(request: HttpRequest, official: Official, link: str) -> None:
    """With no mail server, the official's page shows the link once."""
    if not settings.MAIL_SERVER:
        request.session[f"password link {official.pk}"] = link


def _link_message(official: Official) -> str:
    if settings.MAIL_SERVER:
        return _("The link is on its way to %(email)s.") % {"email": official.user.email}
    return _("The link is ready to pass on.")


@for_staff
def official(request: HttpRequest, pk: int) -> HttpResponse:
    official = _official(pk)
    context = {
        "title": official.user.name,
        "official": official,
        "roles": [ROLE_NAMES[role] for role in roles_of(official.user)],
        "language": dict(settings.LANGUAGES).get(official.user.language, official.user.language),
        "licences": list(official.licences.all()),
        "today": today(),
        "is_not_invited": invitations.not_invited().filter(pk=pk).exists(),
        "link": request.session.pop(f"password link {pk}", ""),
        "sends_mail": bool(settings.MAIL_SERVER),
    }
    return render(request, "players/officials/official.html", context)


@for_officers
def invite_official(request: HttpRequest) -> HttpResponse:
    def invite(form: OfficialForm) -> str:
        official, link = acts.invite_official(user_of(request), **form.cleaned_data)
        _keep_link_for_page(request, official, link)
        messages.success(request, _link_message(official))
        return _page(official.pk)

    form = bind(request, OfficialForm)
    return form_page(request, form, invite, title=_("Invite an official"), button=_("Invite the official"))


@for_officers
def invite_imported(request: HttpRequest) -> HttpResponse:
    def invite(form: InvitationsForm) -> str:
        count = invitations.invite_all(user_of(request), form.cleaned_data["officials"])
        messages.success(request, _("Invitations on their way: %(count)s.") % {"count": count})
        return reverse("admin:players_official_changelist")

    waiting = invitations.not_invited().select_related("user")
    return form_page(
        request,
        bind(request, InvitationsForm, waiting),
        invite,
        "players/officials/invitations.html",
        title=_("Officials who are not invited yet"),
        intro=_("Each gets a mail with a link to choose a password. It expires in three days."),
        waiting=waiting,
        sends_mail=bool(settings.MAIL_SERVER),
        button=_("Invite the ticked officials"),
    )


@for_officers
def change_official(request: HttpRequest, pk: int) -> HttpResponse:
    official = _official(pk)
    user = official.user

    def save(form: OfficialForm) -> str:
        acts.change_official(user_of(request), official, **form.cleaned_data)
        stay_signed_in(request, user)
        messages.success(request, _("The details and roles are changed."))
        steps_down = user == request.user and "officer" not in form.cleaned_data["roles"]
        return reverse(settings.LOGIN_REDIRECT_URL) if steps_down else _page(pk)

    initial = model_to_dict(user, ["name", "email", "language"])
    form = bind(request, OfficialForm, initial=initial | {"roles": roles_of(user), "club": official.club})
    intro = _("New roles apply at once. A new e-mail address signs them out, and ends their password links.")
    return form_page(
        request,
        form,
        save,
        title=_("Change an official"),
        about=user.name,
        intro=intro,
        button=_("Change details and roles"),
    )


@for_officers
def deactivate_official(request: HttpRequest, pk: int) -> HttpResponse:
    official = _official(pk)
    is_oneself = official.user == request.user
    return confirmation_page(
        request,
        lambda: acts.deactivate_official(user_of(request), official),
        _("%(name)s can no longer sign in.") % {"name": official},
        _page(pk),
        then=reverse(settings.LOGOUT_REDIRECT_URL) if is_oneself else "",
        title=_("Deactivate an account"),
        about=official,
        warning=_(
            "This is your own account. You are signed out, and only another officer can let you back in."
        )
        if is_oneself
        else _(
            "They are signed out at once, and cannot sign in. Their password links stop working. "
            "Their events and reports stay, and you can reactivate the account."
        ),
        button=_("Deactivate the account"),
        destroys=True,
    )


@for_officers
def reactivate_official(request: HttpRequest, pk: int) -> HttpResponse:
    official = _official(pk)
    roles = ", ".join(str(ROLE_NAMES[role]) for role in roles_of(official.user))
    return confirmation_page(
        request,
        lambda: acts.reactivate_official(user_of(request), official),
        _("%(name)s can sign in again.") % {"name": official},
        _page(pk),
        title=_("Reactivate an account"),
        about=official,
        warning=_("They can sign in again, with their old password and these roles: %(roles)s.")
        % {"roles": roles},
        button=_("Reactivate the account"),
    )


@for_officers
@require_POST
def send_password_link(request: HttpRequest, pk: int) -> HttpResponse:
    official = _official(pk)

    def send() -> None:
        _keep_link_for_page(request, official, passwords.send_password_link(user_of(request), official.user))
        stay_signed_in(request, official.user)

    return press(request, send, _link_message(official), _page(pk))


@for_officers
def add_licence(request: HttpRequest, pk: int) -> HttpResponse:
    official = _official(pk)

    def add(form: LicenceForm) -> str:
        acts.add_licence(user_of(request), official, **form.cleaned_data)
        return _page(pk)

    form = bind(request, LicenceForm)
    return form_page(
        request, form, add, title=_("Add a licence"), about=official, button=_("Add the licence")
    )


@for_officers
def change_licence(request: HttpRequest, pk: int) -> HttpResponse:
    licence = get_object_or_404(Licence, pk=pk)

    def save(form: LicenceForm) -> str:
        acts.change_licence(user_of(request), licence, **form.cleaned_data)
        return _page(licence.official_id)

    form = bind(request, LicenceForm, initial=model_to_dict(licence))
    return form_page(
        request,
        form,
        save,
        title=_("Change a licence"),
        about=licence.official,
        button=_("Change the licence"),
    )


@for_officers
def end_licence(request: HttpRequest, pk: int) -> HttpResponse:
    licence = get_object_or_404(Licence, pk=pk)
    return confirmation_page(
        request,
        lambda: acts.end_licence(user_of(request), licence),
        _("Today is the licence's last day."),
        _page(licence.official_id),
        title=_("End a licence"),
        about=with_details(str(licence.official), licence.title, licence.number),
        warning=_("Today becomes its last day, so it covers no later event. They can still sign in."),
        button=_("End the licence today"),
        destroys=True,
    )


def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, setup_token()):
        raise Http404
    if not needs_setup():
        return redirect("login")

    @transaction.atomic
    def set_up(form: OfficerForm) -> str:
        given: dict[str, Any] = form.cleaned_data
        if isinstance(form, FoundingForm):
            found_office(
                given["federation"], [("standard", given["rulebook"])], given["time_zone"], given["code_page"]
            )
        officer = acts.appoint_official(
            SYSTEM, given["email"], given["name"], ["officer"], password=given["password"]
        )
        login(request, officer.user, "django.contrib.auth.backends.ModelBackend")
        return reverse("admin:index")

    form = bind(request, OfficerForm if Office.objects.exists() else FoundingForm)
    return form_page(request, form, set_up, title=_("Set up the office"), button=_("Set it up"))
