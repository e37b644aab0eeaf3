from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.accounts import password_link
from federation.pages import bind, for_officers, form_page, user_of
from players.forms import OfficialForm
from players.officials import appoint_official


@for_officers
def add_official(request: HttpRequest) -> HttpResponse:
    def appoint(form: OfficialForm) -> str:
        link = password_link(appoint_official(user_of(request), **form.cleaned_data).user)
        messages.success(
            request, _("Pass on this link, with which they choose a password: %(link)s") % {"link": link}
        )
        return reverse("admin:players_official_changelist")

    return form_page(
        request, bind(request, OfficialForm), appoint, title=_("Add an official"), button=_("Add")
    )
