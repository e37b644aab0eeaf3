"""The officer withholds a player, or erases their data."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from federation.acts import Refusal
from federation.pages import bind, for_officers, form_page, press, user_of
from players.models import Player
from ratings.erasure import erase_player, withhold_player


class ErasureForm(forms.Form):
    national_id = forms.CharField(label=_("To confirm, type the player's id"))


@for_officers
@require_POST
def withhold(request: HttpRequest, pk: int) -> HttpResponse:
    player, withheld = get_object_or_404(Player, pk=pk), "withhold" in request.POST
    done = _("The player is withheld from publication.") if withheld else _("The player is published again.")
    page = reverse("member", args=[pk])
    return press(request, lambda: withhold_player(user_of(request), player, withheld), str(done), page)


@for_officers
def erase(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)

    def act(form: ErasureForm) -> str:
        if form.cleaned_data["national_id"] != player.national_id:
            raise Refusal(str(_("That is not this player's id.")))
        erase_player(user_of(request), player)
        return reverse("member", args=[pk])

    intro = _(
        "Name, birth, contact details, complaints and the files that name this player are deleted for "
        "good. The games stay without a name, so that nobody else's rating changes."
    )
    context = {"title": _("Erase personal data"), "about": f"{player} ({player.national_id})", "intro": intro}
    return form_page(
        request, bind(request, ErasureForm), act, "form.html", button=_("Erase for good"), **context
    )
