"""The page that ends a membership, for the officer and for a secretary."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from federation.office.current import today
from federation.web.pages import bind, form_page, user_of
from federation.web.shown import seen_in
from players.models import Membership
from players.register import leaving
from players.register.acts import memberships
from players.register.forms import EndForm


def end_membership_page(request: HttpRequest, membership: Membership, then: str) -> HttpResponse:
    def end(form: EndForm) -> str:
        last_day = form.cleaned_data["last_day"]
        memberships.end_membership(user_of(request), membership, last_day, seen_in(request))
        messages.success(request, leaving.after_membership(membership, last_day))
        return then

    return form_page(
        request,
        bind(request, EndForm, initial={"last_day": today()}),
        end,
        "players/register/end.html",
        title=_("End a membership"),
        about=membership.player,
        if_today=leaving.after_membership(membership, today()),
        shown=memberships.memberships_shown(membership.player),
        button=_("End the membership"),
        destroys=True,
        back=then,
    )
