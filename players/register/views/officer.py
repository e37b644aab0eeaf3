"""Clubs, players and memberships, in the admin."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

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
from federation.web.pages import (
    bind,
    confirmation_page,
    for_officers,
    for_staff,
    form_page,
    post_under_lock,
    press,
    user_of,
)
from federation.web.shown import seen_in
from players.eligibility.check import suspensions_of
from players.models import Club, Membership, Player, TakeIn
from players.recognised.fide_ratings import fide_ratings
from players.register import forms, leaving
from players.register.acts import clubs, memberships, players, taking_in
from players.register.rights import members_of, memberships_not_ended
from players.register.views.ending import end_membership_page


def _page(player: Player) -> str:
    return reverse("member", args=[player.pk])


def _act_page(
    request: HttpRequest,
    form: BaseForm,
    act: Callable[..., object],
    player: Player,
    done: str,
    **context: Any,
) -> HttpResponse:
    def save(form: BaseForm) -> str:
        act(**form.cleaned_data)
        messages.success(request, done)
        return _page(player)

    context |= {"about": player, "back": _page(player)}
    return form_page(request, form, save, "federation/web/shown_form.html", **context)


def _player_page(
    request: HttpRequest, pk: int, form: BaseForm, act: Callable[..., object], done: str, **context: Any
) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    return _act_page(request, form, partial(act, user_of(request), player), player, done, **context)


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

    return form_page(
        request, bind(request, forms.ClubForm), add, title=_("Add a club"), button=_("Add the club")
    )


@for_officers
@post_under_lock
def change_club(request: HttpRequest, pk: int) -> HttpResponse:
    club = get_object_or_404(Club, pk=pk)

    def save(form: forms.ClubForm) -> str:
        clubs.change_club(user_of(request), club, **form.cleaned_data)
        return reverse("desk_club", args=[pk])

    form = bind(request, forms.ClubForm, initial=model_to_dict(club))
    return form_page(
        request, form, save, title=_("Change a club"), about=club, button=_("Change the details")
    )


@for_staff
def member(request: HttpRequest, pk: int) -> HttpResponse:
    player, day = get_object_or_404(Player, pk=pk), today()
    kept = player.merged_into_id or pk
    history = player.memberships.select_related("club").order_by(F("first_day").desc(nulls_last=True))
    is_settled = player.admitted or player.is_gone_on(day) or hasattr(player, "privacy_question")
    context = {
        "title": player.name,
        "may_join": not is_settled and not memberships_not_ended(day).filter(player=player).exists(),
        "player": player,
        "merged": Player.objects.filter(Q(pk=kept) | Q(merged_into=kept)).exclude(pk=pk).order_by("pk"),
        "fide": fide_ratings([player]).get(pk),
        "memberships": list(history),
        "suspensions": (suspensions := list(suspensions_of([pk]))),
        "is_suspended": any(each.first_day <= day <= each.last_day for each in suspensions),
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
        request, form, add, "players/register/add.html", title=_("Add a player"), button=_("Add the player")
    )


@for_officers
@post_under_lock
def change_player(request: HttpRequest, pk: int) -> HttpResponse:
    initial = model_to_dict(get_object_or_404(Player, pk=pk))
    form = bind(request, forms.PlayerForm, players.OFFICER_FIELDS, initial=initial)
    context = {"title": _("Change details"), "button": _("Change the details")}
    return _player_page(request, pk, form, players.change_player, _("The details are changed."), **context)


@for_officers
def exclude_player(request: HttpRequest, pk: int) -> HttpResponse:
    leaves = leaving.after_day(get_object_or_404(Player, pk=pk))
    return _player_page(
        request,
        pk,
        bind(request, ReasonForm),
        players.exclude_player,
        leaves,
        title=_("Exclude from the lists"),
        intro=_("They keep their rating, and you can readmit them. Released lists stay as they are."),
        warning=leaves,
        button=_("Exclude the player"),
        destroys=True,
    )


@for_officers
def readmit_player(request: HttpRequest, pk: int) -> HttpResponse:
    return _player_page(
        request,
        pk,
        bind(request, ReasonForm),
        players.readmit_player,
        _("The player is readmitted."),
        title=_("Readmit"),
        intro=_("The exclusion ends. A member returns with the next list, with the rating that they kept."),
        button=_("Readmit the player"),
    )


@for_officers
def admit_non_member(request: HttpRequest, pk: int) -> HttpResponse:
    return _player_page(
        request,
        pk,
        bind(request, ReasonForm),
        players.admit_non_member,
        _("The player is admitted."),
        title=_("Admit as an exception"),
        intro=_("They will be rated and listed without being a member."),
        button=_("Admit the player"),
    )


@for_officers
def withdraw_admission(request: HttpRequest, pk: int) -> HttpResponse:
    return _player_page(
        request,
        pk,
        bind(request, ReasonForm),
        players.withdraw_admission,
        _("The admission is withdrawn."),
        title=_("Withdraw the admission"),
        intro=_("They keep their id and their rating. Released lists stay as they are."),
        warning=leaving.after_admission(get_object_or_404(Player, pk=pk)),
        button=_("Withdraw the admission"),
        destroys=True,
    )


@for_officers
def record_death(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)

    def record(form: forms.DeathForm) -> str:
        died_on = form.cleaned_data["died_on"]
        players.record_death(user_of(request), player, died_on)
        messages.success(request, leaving.after_day(player, died_on - timedelta(days=1)))
        return _page(player)

    return form_page(
        request,
        bind(request, forms.DeathForm),
        record,
        title=_("Record a death"),
        about=player,
        warning=_(
            "They leave their club's members, and every coming list from the day of their death. "
            "Released lists stay as they are. A mistake can be taken back."
        ),
        button=_("Record the death"),
        destroys=True,
        back=_page(player),
    )


@for_officers
def take_back_death(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    return confirmation_page(
        request,
        lambda: players.record_death(user_of(request), player, None),
        _("The record of death is taken back."),
        _page(player),
        title=_("Remove the record of death"),
        about=player,
        warning=_("A member returns to their club, and to the next list. Released lists stay as they are."),
        button=_("Remove the record of death"),
    )


@for_officers
def begin_membership(request: HttpRequest, pk: int) -> HttpResponse:
    return _player_page(
        request,
        pk,
        bind(request, forms.MembershipForm, initial={"first_day": today()}),
        memberships.begin_membership,
        _("The membership is recorded."),
        title=_("Begin a membership"),
        intro=_(
            "A list has those who are members on its first day in force. Released lists stay as they are."
        ),
        button=_("Begin the membership"),
    )


@for_officers
def transfer(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    return _act_page(
        request,
        bind(request, forms.TransferForm, initial={"day": today()}),
        partial(memberships.transfer, user_of(request), player, seen=seen_in(request)),
        player,
        _("The player is transferred."),
        title=_("Transfer to another club"),
        intro=_(
            "The old membership ends the day before. They keep their id and their rating. "
            "The new club's secretary will see their date of birth and e-mail address."
        ),
        shown=memberships.memberships_shown(player),
        button=_("Transfer the player"),
    )


@for_officers
@post_under_lock
def change_membership(request: HttpRequest, pk: int) -> HttpResponse:
    membership = get_object_or_404(Membership, pk=pk)
    return _act_page(
        request,
        bind(request, forms.MembershipChangeForm, initial=model_to_dict(membership)),
        partial(memberships.change_membership, user_of(request), membership),
        membership.player,
        _("The membership is changed."),
        title=_("Change a membership"),
        intro=_(
            "A list has those who are members on its first day in force. Released lists stay as they are."
        ),
        button=_("Change the membership"),
    )


@for_officers
def end_membership(request: HttpRequest, pk: int) -> HttpResponse:
    membership = get_object_or_404(Membership, pk=pk)
    return end_membership_page(request, membership, _page(membership.player))


@for_officers
@require_POST
def decide_take_in(request: HttpRequest, pk: int) -> HttpResponse:
    asked, is_allowed = get_object_or_404(TakeIn, pk=pk), "allow" in request.POST
    done = _("%(name)s is now a member of %(club)s.") if is_allowed else _("%(name)s does not join %(club)s.")
    act = partial(taking_in.decide_take_in, user_of(request), asked, is_allowed)
    return press(request, act, done % {"name": asked.player, "club": asked.club}, reverse("admin:index"))
