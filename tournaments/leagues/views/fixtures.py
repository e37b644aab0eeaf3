"""The organiser's pages for divisions, their draw, and single matches."""

from decimal import Decimal

from django import forms as django_forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.acts import require
from federation.web.pages import bind, confirmation_page, for_officials, form_page, user_of
from federation.web.shown import Shown, confirm, seen_in
from tournaments.leagues import forms
from tournaments.leagues.acts import cards, fixtures, leagues
from tournaments.leagues.rights import may_rule_on
from tournaments.leagues.views.running import own_league, page_of
from tournaments.models import Division, Fixture, League


def _own_division(request: HttpRequest, pk: int) -> Division:
    division = get_object_or_404(Division, pk=pk, league__has_fixtures=True)
    division.league = own_league(request, division.league_id)
    return division


def _own_fixture(request: HttpRequest, pk: int, *, to_rule: bool = True) -> Fixture:
    fixture = get_object_or_404(Fixture, pk=pk)
    fixture.league = own_league(request, fixture.league_id)
    require(not to_rule or may_rule_on(user_of(request), fixture))
    return fixture


def _division_page(
    request: HttpRequest, league: League, division: Division | None, title: str
) -> HttpResponse:
    def act(form: forms.DivisionForm) -> str:
        leagues.save_division(user_of(request), league, division, **form.cleaned_data)
        return page_of(league)

    initial = {"name": division.name, "is_double": division.is_double} if division else {}
    form = bind(request, forms.DivisionForm, initial=initial)
    button = _("Save the division")
    return form_page(
        request, form, act, title=title, about=league.event.name, button=button, back=page_of(league)
    )


@for_officials
def add_division(request: HttpRequest, pk: int) -> HttpResponse:
    league = own_league(request, get_object_or_404(League, pk=pk, has_fixtures=True).pk)
    return _division_page(request, league, None, _("Add a division"))


@for_officials
def change_division(request: HttpRequest, pk: int) -> HttpResponse:
    division = _own_division(request, pk)
    return _division_page(request, division.league, division, _("Change the division"))


@for_officials
def remove_division(request: HttpRequest, pk: int) -> HttpResponse:
    division, title = _own_division(request, pk), _("Remove the division")
    return confirmation_page(
        request,
        lambda: leagues.remove_division(user_of(request), division),
        _("The division is removed."),
        page_of(division.league),
        title=title,
        about=division.name,
        warning=_("Only a division without teams can be removed, and not the last one."),
        button=title,
        destroys=True,
    )


@for_officials
def draw(request: HttpRequest, pk: int) -> HttpResponse:
    division, title = _own_division(request, pk), _("Draw the fixtures")
    if division.teams.count() < 2:
        messages.error(request, _("A division needs at least two teams."))
        return redirect(page_of(division.league))

    def act(form: forms.DrawForm) -> str:
        fixtures.draw_fixtures(user_of(request), division, **form.draw)
        messages.success(request, _("The fixtures are drawn, and are public."))
        return page_of(division.league)

    return form_page(
        request,
        bind(request, forms.DrawForm, division),
        act,
        title=title,
        about=division.name,
        intro=_(
            "The Berger tables pair the teams by their numbers. Give each round its day. "
            "Single matches can be moved later."
        ),
        button=title,
        back=page_of(division.league),
    )


@for_officials
def take_back(request: HttpRequest, pk: int) -> HttpResponse:
    division, title = _own_division(request, pk), _("Take back the fixtures")
    return confirmation_page(
        request,
        lambda: fixtures.take_back_fixtures(user_of(request), division),
        _("The fixtures are taken back."),
        page_of(division.league),
        title=title,
        about=division.name,
        warning=_(
            "The matches, their days and their private links are deleted. You can then change the teams."
        ),
        button=title,
        destroys=True,
    )


@for_officials
def move(request: HttpRequest, pk: int) -> HttpResponse:
    fixture, title = _own_fixture(request, pk, to_rule=False), _("Move the match")

    def act(form: forms.DayForm) -> str:
        fixtures.move_fixture(user_of(request), fixture, **form.cleaned_data)
        messages.success(request, _("The match is moved."))
        return page_of(fixture.league)

    form = bind(request, forms.DayForm, initial={"day": fixture.day})
    return form_page(
        request, form, act, title=title, about=str(fixture), button=title, back=reverse("card", args=[pk])
    )


@for_officials
def score(request: HttpRequest, pk: int) -> HttpResponse:
    fixture, title, back = _own_fixture(request, pk), _("Set the score"), reverse("card", args=[pk])

    def act(form: forms.ScoreForm) -> str:
        home, away, reason = (form.cleaned_data[name] for name in ("home", "away", "reason"))
        fixtures.set_score(user_of(request), fixture, None if home is None else (home, away), reason)
        return back

    scores = {"home": fixture.home_score, "away": fixture.away_score}
    initial = {side: Decimal(half) / 2 for side, half in scores.items() if half is not None}
    return form_page(
        request,
        bind(request, forms.ScoreForm, initial=initial),
        act,
        title=title,
        about=str(fixture),
        intro=_("This moves the table. It changes no game, and no rating.")
        + " "
        + _("With both scores empty, the card's score counts again."),
        button=title,
        back=back,
    )


@for_officials
def strike(request: HttpRequest, pk: int) -> HttpResponse:
    fixture, title, back = _own_fixture(request, pk), _("Strike out the card"), reverse("card", args=[pk])
    version = fixture.cards.count()
    shown = Shown(rest=version)

    def act(form: django_forms.Form) -> str:
        confirm(seen_in(request), lambda: shown)
        cards.strike_card(user_of(request), fixture, version)
        return back

    return form_page(
        request,
        bind(request, django_forms.Form),
        act,
        title=title,
        about=str(fixture),
        warning=_(
            "The match is then unplayed again, and its games are not rated. Its earlier versions are kept."
        ),
        shown=shown,
        button=title,
        destroys=True,
        back=back,
    )
