"""Suspensions, in the admin."""

from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.office.current import today
from federation.web.pages import bind, confirmation_page, for_officers, form_page, post_under_lock, user_of
from players.eligibility import acts
from players.eligibility.forms import SuspensionForm
from players.models import Player, Suspension


def _page(player: Player) -> str:
    return reverse("member", args=[player.merged_into_id or player.pk])


def _effect() -> str:
    return _(
        "An entry list or a report that has them on these days fails, unless you grant an exception. "
        "Reports that are approved already stay, and so does their place on the lists."
    )


@for_officers
def suspend(request: HttpRequest, pk: int) -> HttpResponse:
    player, title = get_object_or_404(Player, pk=pk), _("Suspend the player")

    def act(form: SuspensionForm) -> str:
        acts.suspend_player(user_of(request), player, **form.cleaned_data)
        messages.success(request, _("The player is suspended."))
        return _page(player)

    form = bind(request, SuspensionForm, initial={"first_day": today()})
    context: dict[str, Any] = {"title": title, "about": player, "warning": _effect(), "back": _page(player)}
    return form_page(request, form, act, button=title, destroys=True, **context)


@for_officers
@post_under_lock
def change(request: HttpRequest, pk: int) -> HttpResponse:
    suspension, title = get_object_or_404(Suspension, pk=pk), _("Change the suspension")

    def act(form: SuspensionForm) -> str:
        acts.change_suspension(user_of(request), suspension, **form.cleaned_data)
        return _page(suspension.player)

    form = bind(request, SuspensionForm, initial=model_to_dict(suspension))
    context: dict[str, Any] = {
        "title": title,
        "about": suspension,
        "intro": _effect(),
        "back": _page(suspension.player),
    }
    return form_page(request, form, act, button=title, **context)


@for_officers
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    suspension, title = get_object_or_404(Suspension, pk=pk), _("Delete the suspension")
    return confirmation_page(
        request,
        lambda: acts.delete_suspension(user_of(request), suspension),
        _("The suspension is deleted."),
        _page(suspension.player),
        title=title,
        about=suspension,
        warning=_("It then counts for none of its days. To end it early, change its last day instead."),
        button=title,
        destroys=True,
    )
