"""An event's tokens."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.web.pages import bind, confirmation_page, for_officials, path_to, user_of
from tournaments.events.rights import own_event
from tournaments.models import ProgramToken
from tournaments.programs.acts.tokens import make_token, revoke_token
from tournaments.programs.ending import why_ended, why_no_token
from tournaments.programs.forms import TokenForm


@for_officials
def tokens(request: HttpRequest, pk: int) -> HttpResponse:
    event, form = own_event(request, pk), bind(request, TokenForm)
    context = {"title": _("Results from a program"), "about": event.name, "event": event}
    if form.is_valid():
        try:
            secret = make_token(user_of(request), event, form.cleaned_data["name"])
        except ActError as error:
            form.add_error(None, str(error))
        else:
            # No redirect: the secret would have to be stored somewhere on its way.
            made = {"secret": secret, "address": settings.SITE_URL + reverse("program:results")}
            return render(request, "tournaments/programs/made.html", context | made | form.cleaned_data)
    rows = [(each, why_ended(each)) for each in event.tokens.select_related("maker").order_by("-pk")]
    listed = {"form": form, "tokens": rows, "why_no_token": why_no_token(event)}
    return render(request, "tournaments/programs/tokens.html", context | listed)


@for_officials
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(ProgramToken, pk=pk)
    event = own_event(request, token.event_id)
    return confirmation_page(
        request,
        lambda: revoke_token(user_of(request), token),
        _("The token is revoked."),
        path_to(request, "events:tokens", event.pk),
        title=_("Revoke the token"),
        about=token.name,
        warning=_("It stops working at once, and for good. What the program has posted stays."),
        button=_("Revoke the token"),
        destroys=True,
    )
