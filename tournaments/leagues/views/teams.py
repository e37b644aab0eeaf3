"""Entering and changing a team, and the organiser's decisions about it."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.accounts.throttle import throttle
from federation.acts import require
from federation.web.pages import bind, confirmation_page, for_officials, form_page, user_of
from players.register.rights import own_club
from tournaments.leagues import forms
from tournaments.leagues.acts import leagues, teams
from tournaments.leagues.public import public_leagues, public_teams
from tournaments.leagues.rights import is_organiser
from tournaments.leagues.views.running import own_league, page_of
from tournaments.models import League, Penalty, Team

DAILY_CAPTAINS_PER_USER = 100  # Each new one is mailed.


def _back(request: HttpRequest, league: League) -> str:
    return page_of(league) if is_organiser(user_of(request), league) else reverse("my_teams")


def _own_team(request: HttpRequest, pk: int, *, as_organiser: bool = False) -> Team:
    team, user = get_object_or_404(public_teams(), pk=pk), user_of(request)
    league = team.division.league
    require(is_organiser(user, league) if as_organiser else teams.may_enter_for(user, league, team.club))
    return team


def _team_page(request: HttpRequest, league: League, team: Team | None, **context: object) -> HttpResponse:
    user, back = user_of(request), _back(request, league)

    def act(form: forms.TeamForm) -> str:
        if "captain_email" in form.changed_data:
            throttle("captains", str(user.pk), DAILY_CAPTAINS_PER_USER, timedelta(days=1))
        teams.save_team(user, team, form.entry)
        messages.success(request, _("The team is saved."))
        if "captain_email" in form.changed_data and form.entry.captain_email and not settings.MAIL_SERVER:
            text = _("This office sends no e-mail. Give the captain the private link on each match's page.")
            messages.warning(request, text)
        return back

    form = bind(request, forms.TeamForm, user, league, team)
    if team is None:
        undrawn = [each.pk for each in league.divisions.all() if not leagues.is_drawn(each)]
        form.initial["division"] = next(
            (key for key in undrawn if str(key) == request.GET.get("division")), min(undrawn, default=None)
        )
    context |= {
        "about": league.event.name,
        "team": team,
        "back": back,
        "organises": is_organiser(user, league),
    }
    return form_page(request, form, act, "tournaments/leagues/team_form.html", **context)


@for_officials
def enter(request: HttpRequest, pk: int) -> HttpResponse:
    league, user = get_object_or_404(public_leagues(), pk=pk), user_of(request)
    require(teams.may_enter_for(user, league, own_club(user)))
    return _team_page(request, league, None, title=_("Enter a team"), button=_("Enter the team"))


@for_officials
def change(request: HttpRequest, pk: int) -> HttpResponse:
    team = _own_team(request, pk)
    context = {
        "title": team.name,
        "button": _("Save the changes"),
        "is_drawn": leagues.is_drawn(team.division),
    }
    return _team_page(request, team.division.league, team, **context)


@for_officials
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    team, title = _own_team(request, pk), _("Remove the team")
    return confirmation_page(
        request,
        lambda: teams.remove_team(user_of(request), team),
        _("The team is removed."),
        _back(request, team.division.league),
        title=title,
        about=team.name,
        warning=_("The team and its roster are deleted."),
        button=title,
        destroys=True,
    )


@for_officials
def renew_links(request: HttpRequest, pk: int) -> HttpResponse:
    team, title = _own_team(request, pk), _("Replace the private links")
    return confirmation_page(
        request,
        lambda: teams.renew_links(user_of(request), team),
        _("The old links no longer work."),
        _back(request, team.division.league),
        title=title,
        about=team.name,
        warning=_("This team's links to its matches stop working. Each match's page then has a new one."),
        button=title,
    )


@for_officials
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    team, title = _own_team(request, pk, as_organiser=True), _("Withdraw the team")
    back = page_of(team.division.league)

    def act(form: forms.WithdrawalForm) -> str:
        teams.withdraw_team(user_of(request), team, **form.cleaned_data)
        return back

    return form_page(
        request,
        bind(request, forms.WithdrawalForm),
        act,
        title=title,
        about=team.name,
        warning=_("Its remaining matches are called off. The games that it has played are rated either way."),
        button=title,
        destroys=True,
        back=back,
    )


@for_officials
def reinstate(request: HttpRequest, pk: int) -> HttpResponse:
    team, title = _own_team(request, pk, as_organiser=True), _("Take the team back in")
    return confirmation_page(
        request,
        lambda: teams.reinstate_team(user_of(request), team),
        _("The team is back in the league."),
        page_of(team.division.league),
        title=title,
        about=team.name,
        warning=_("Its results count for the table, and its remaining matches are on again."),
        button=title,
    )


@for_officials
def penalty(request: HttpRequest, pk: int) -> HttpResponse:
    team, title = _own_team(request, pk, as_organiser=True), _("Impose a penalty")
    back = page_of(team.division.league)

    def act(form: forms.PenaltyForm) -> str:
        given = form.cleaned_data
        teams.impose_penalty(
            user_of(request), team, given["match_points"], given["half_points"] or 0, given["reason"]
        )
        return back

    return form_page(
        request,
        bind(request, forms.PenaltyForm),
        act,
        title=title,
        about=team.name,
        intro=_("This moves the table. It changes no game, and no rating."),
        button=title,
        back=back,
    )


@for_officials
def lift_penalty(request: HttpRequest, pk: int) -> HttpResponse:
    penalty, title = get_object_or_404(Penalty, pk=pk), _("Lift the penalty")
    league = own_league(request, penalty.team.division.league_id)
    return confirmation_page(
        request,
        lambda: teams.lift_penalty(user_of(request), penalty),
        _("The penalty is lifted."),
        page_of(league),
        title=title,
        about=penalty.team.name,
        warning=_("The team gets these points back."),
        button=title,
    )
