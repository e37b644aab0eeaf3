"""Clubs, players and memberships, in the admin."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.db.models import F, Q
from django.forms import BaseForm, model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.office.current import today
from federation.web.forms import ReasonForm
from federation.web.pages import bind, for_officers, for_staff, form_page, post_under_lock, press, user_of
from federation.web.shown import Shown, seen_in
from players.models import Club, Membership, Player, TakeIn
from players.register import forms
from players.register.acts import clubs, memberships, players, taking_in
from players.register.rights import members_of


def _page(player: Player) -> str:
    return reverse("member", args=[player.pk])


def _act_page(
    request: HttpRequest,
    form: BaseForm,
    act: Callable[..., object],
    player: Player,
    title: str,
    intro: str = "",
    shown: Shown | None = None,
) -> HttpResponse:
    def save(form: BaseForm) -> str:
        act(**form.cleaned_data)
        messages.success(request, _("Saved."))
        return _page(player)

    context = {"title": title, "about": player, "intro": intro, "shown": shown, "button": _("Save")}
    return form_page(request, form, save, "federation/web/shown_form.html", **context)


def _player_page(
    request: HttpRequest, pk: int, form: BaseForm, act: Callable[..., object], title: str, intro: str = ""
) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    return _act_page(request, form, partial(act, user_of(request), player), player, title, intro)


@for_staff
def club(request: HttpRequest, pk: int) -> HttpResponse:
    club = get_object_or_404(Club, pk=pk)
    return render(
        request, "players/register/club.html", {"title": club.name, "club": club, "members": members_of(club)}
    )


@for_officers
def add_club(request: HttpRequest) -> HttpResponse:
    def add(form: forms.ClubForm) -> str:
        return reverse("desk_club", args=[clubs.add_club(user_of(request), **form.cleaned_data).pk])

    return form_page(request, bind(request, forms.ClubForm), add, title=_("Add a club"), button=_("Add"))


@for_officers
@post_under_lock
def change_club(request: HttpRequest, pk: int) -> HttpResponse:
    club = get_object_or_404(Club, pk=pk)

    def save(form: forms.ClubForm) -> str:
        clubs.change_club(user_of(request), club, **form.cleaned_data)
        return reverse("desk_club", args=[pk])

    form = bind(request, forms.ClubForm, initial=model_to_dict(club))
    return form_page(request, form, save, title=_("Change a club"), about=club, button=_("Save"))


@for_staff
def member(request: HttpRequest, pk: int) -> HttpResponse:
    player, day = get_object_or_404(Player, pk=pk), today()
    kept = player.merged_into_id or pk
    history = player.memberships.select_related("club").order_by(F("first_day").desc(nulls_last=True))
    context = {
        "title": player.name,
        "player": player,
        "merged": Player.objects.filter(Q(pk=kept) | Q(merged_into=kept)).exclude(pk=pk).order_by("pk"),
        "memberships": list(history),
        "current": Membership.objects.on(day).filter(player=player).first(),
    }
    return render(request, "players/register/member.html", context)


@for_officers
def add_player(request: HttpRequest) -> HttpResponse:
    def add(form: forms.NewPlayerForm) -> str:
        return _page(players.add_player(user_of(request), **form.cleaned_data))

    initial = {"first_day": today(), "club": request.GET.get("club")}
    form = bind(
        request,
        forms.NewPlayerForm,
        user_of(request),
        (*players.OFFICER_FIELDS, "club", "first_day"),
        initial=initial,
    )
    return form_page(
        request, form, add, "players/register/add.html", title=_("Add a player"), button=_("Add")
    )


@for_officers
@post_under_lock
def change_player(request: HttpRequest, pk: int) -> HttpResponse:
    initial = model_to_dict(get_object_or_404(Player, pk=pk))
    form = bind(request, forms.PlayerForm, players.OFFICER_FIELDS, initial=initial)
    return _player_page(request, pk, form, players.change_player, _("Change details"))


@for_officers
def exclude_player(request: HttpRequest, pk: int) -> HttpResponse:
    form, intro = bind(request, ReasonForm), _("They keep their rating, and are left off coming lists.")
    return _player_page(request, pk, form, players.exclude_player, _("Exclude from the lists"), intro)


@for_officers
def readmit_player(request: HttpRequest, pk: int) -> HttpResponse:
    return _player_page(request, pk, bind(request, ReasonForm), players.readmit_player, _("Readmit"))


@for_officers
def admit_non_member(request: HttpRequest, pk: int) -> HttpResponse:
    form, intro = bind(request, ReasonForm), _("They will be rated and listed without being a member.")
    return _player_page(request, pk, form, players.admit_non_member, _("Admit as an exception"), intro)


@for_officers
def withdraw_admission(request: HttpRequest, pk: int) -> HttpResponse:
    form = bind(request, ReasonForm)
    return _player_page(request, pk, form, players.withdraw_admission, _("Withdraw the admission"))


@for_officers
def record_death(request: HttpRequest, pk: int) -> HttpResponse:
    form, intro = bind(request, forms.DeathForm), _("Lists already released stay as they are.")
    return _player_page(request, pk, form, players.record_death, _("Record a death"), intro)


@for_officers
@require_POST
def take_back_death(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    return press(
        request, lambda: players.record_death(user_of(request), player, None), _("Saved."), _page(player)
    )


@for_officers
def begin_membership(request: HttpRequest, pk: int) -> HttpResponse:
    form = bind(request, forms.MembershipForm, initial={"first_day": today()})
    return _player_page(request, pk, form, memberships.begin_membership, _("Begin a membership"))


@for_officers
def transfer(request: HttpRequest, pk: int) -> HttpResponse:
    form = bind(request, forms.TransferForm, initial={"day": today()})
    player = get_object_or_404(Player, pk=pk)
    act = partial(memberships.transfer, user_of(request), player, seen=seen_in(request))
    shown = memberships.memberships_shown(player)
    return _act_page(request, form, act, player, _("Transfer to another club"), shown=shown)


@for_officers
@post_under_lock
def change_membership(request: HttpRequest, pk: int) -> HttpResponse:
    membership = get_object_or_404(Membership, pk=pk)
    form = bind(request, forms.MembershipChangeForm, initial=model_to_dict(membership))
    act = partial(memberships.change_membership, user_of(request), membership)
    return _act_page(request, form, act, membership.player, _("Change a membership"))


@for_officers
def end_membership(request: HttpRequest, pk: int) -> HttpResponse:
    membership = get_object_or_404(Membership, pk=pk)
    form = bind(request, forms.EndForm, initial={"last_day": today()})
    act = partial(memberships.end_membership, user_of(request), membership, seen=seen_in(request))
    shown = memberships.memberships_shown(membership.player)
    return _act_page(request, form, act, membership.player, _("End a membership"), shown=shown)


@for_officers
@require_POST
def decide_take_in(request: HttpRequest, pk: int) -> HttpResponse:
    act = partial(
        taking_in.decide_take_in, user_of(request), get_object_or_404(TakeIn, pk=pk), "allow" in request.POST
    )
    return press(request, act, _("Saved."), reverse("admin:index"))
