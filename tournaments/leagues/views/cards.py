"""A match's own page, for its captains and the organiser. It opens by signing in, or by a private link."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from federation.accounts.throttle import throttle
from federation.acts import ActError, Actor, LinkHolder, require
from federation.office.current import today
from federation.web.ids import parse_id
from federation.web.pages import for_officials, user_of
from players.register.rights import own_club
from tournaments.leagues.acts import cards
from tournaments.leagues.card_form import CardForm
from tournaments.leagues.doubts import Doubts
from tournaments.leagues.duties import report_due
from tournaments.leagues.forms import ObjectionForm
from tournaments.leagues.links import link_for
from tournaments.leagues.matches import Match, match_of, matches_of
from tournaments.leagues.names import boards_of
from tournaments.leagues.public import matches_of_team, public_leagues
from tournaments.leagues.rights import CAPTAINS_TIME, is_organiser, may_rule_on, sides_of, teams_of
from tournaments.models import CardLink, Event, Fixture

DAILY_CARDS_PER_MATCH = 30  # Each one is mailed to the other captain.


@for_officials
def my_teams(request: HttpRequest) -> HttpResponse:
    user, now = user_of(request), today()
    running = public_leagues().filter(
        event__state=Event.State.REGISTERED, event__last_day__gte=now - CAPTAINS_TIME
    )
    teams = teams_of(user).filter(division__league__in=running).select_related("division__league__event")
    rows = [(team, matches_of_team(team)) for team in teams]
    to_do = {
        match.fixture.pk: match
        for team, matches in rows
        for match in matches
        if (match.answer_by and match.unsettled and cards.answering_side(user, match.unsettled, [team]))
        or (match.unsettled and match.unsettled.objection and match.unsettled.entered_for_id == team.pk)
        or (match.is_open and not match.newest and match.day <= now)
    }
    club = own_club(user)
    context = {
        "title": _("My teams"),
        "rows": rows,
        "to_do": list(to_do.values()),
        "club": club,
        "open_leagues": [
            each
            for each in running
            if club and each.divisions.exclude(teams__in=each.fixtures.values("home"))
        ],
    }
    return render(request, "tournaments/leagues/my_teams.html", context)


@for_officials
def card(request: HttpRequest, pk: int) -> HttpResponse:
    fixture, user = get_object_or_404(Fixture, pk=pk), user_of(request)
    require(bool(sides_of(user, fixture)) or is_organiser(user, fixture.league))
    return _page(request, user, fixture)


# Under "no-referrer" browsers post with a null Origin, which the CSRF check refuses. The check is not
# needed: no cookie gives any right here, and whoever knows the address may post anyway.
@csrf_exempt
@never_cache
def card_by_link(request: HttpRequest, token: str) -> HttpResponse:
    link = CardLink.objects.filter(token=token).first()
    if link is None or not sides_of(LinkHolder(link), link.fixture):
        context = {"title": _("This link no longer works")}
        return render(request, "tournaments/leagues/link_ended.html", context, status=404)
    response = _page(request, LinkHolder(link), link.fixture)
    response["Referrer-Policy"] = "no-referrer"
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def _page(request: HttpRequest, by: Actor, fixture: Fixture) -> HttpResponse:
    match, sides, organises = match_of(fixture), sides_of(by, fixture), may_rule_on(by, fixture)
    # With no version a form counts as out of date.
    pressed, version = request.POST.get("act", ""), parse_id(request.POST.get("version"))
    version = -1 if version is None else version
    own_teams = [fixture.home, fixture.away] if organises else sides
    form = CardForm(by, match, own_teams, data=request.POST if pressed == "enter" else None)
    objection = ObjectionForm(request.POST if pressed == "dispute" else None)

    def enter() -> object:
        throttle(
            "card", f"{fixture.pk} {[team.pk for team in sides]}", DAILY_CARDS_PER_MATCH, timedelta(days=1)
        )
        return cards.enter_card(by, fixture, form.cleaned_data["day"], form.boards, version)

    acts: dict[str, tuple[bool, Callable[[], object], str]] = {
        "enter": (form.is_valid(), enter, _("The card is saved.")),
        "confirm": (True, lambda: cards.confirm_card(by, fixture, version), _("The card is confirmed.")),
        "reject": (True, lambda: cards.reject_change(by, fixture, version), _("The earlier card stays.")),
        "dispute": (
            objection.is_valid(),
            lambda: cards.dispute_card(by, fixture, version, objection.cleaned_data["objection"]),
            _("The card is disputed. The organiser will be told."),
        ),
    }
    causes: tuple[str, ...] = ()
    is_valid, act, done = acts.get(pressed, (False, object, ""))
    if is_valid:
        try:
            act()
        except ActError as error:
            causes = error.causes
        except PermissionDenied:
            causes = (_("Only the other captain or the organiser can answer this card."),)
        else:
            messages.success(request, done)
            return redirect(request.path)
    # A form that comes back with a fault keeps its version, until the newer card has been shown with it.
    is_outdated = pressed == "enter" and version != len(match.cards)
    context = {
        "title": str(fixture),
        "causes": causes,
        "form": form if pressed == "enter" or "change" in request.GET or not match.newest else None,
        "is_outdated": is_outdated,
        "objection": objection,
        "by_link": isinstance(by, LinkHolder),
        "organises": organises,
        "is_own_match": bool(sides) and is_organiser(by, fixture.league),
        "may_answer": match.unsettled and cards.answering_side(by, match.unsettled, sides),
        "links": [
            (team, settings.SITE_URL + reverse("card_by_link", args=[link_for(fixture, team).token]))
            for team in (own_teams if fixture.league.has_fixtures and not isinstance(by, LinkHolder) else ())
        ],
        **_shown(by, match, organises=organises),
    }
    return render(request, "tournaments/leagues/card.html", context)


def _shown(by: Actor, match: Match, *, organises: bool) -> dict[str, object]:
    league, newest = match.fixture.league, match.newest
    matches, boards = matches_of(league), boards_of(match.cards, by)
    earlier = [card for card in match.cards if card.results and newest and card.version < newest.version]
    before = (match.counting or next(reversed(earlier), None)) if match.unsettled else None
    return {
        "before": before,
        "changed": [board for board in boards[before.pk] if board not in boards[newest.pk]]
        if before and newest
        else [],
        "match": match,
        "fixture": match.fixture,
        "league": league,
        "boards": boards[newest.pk] if newest else [],
        "doubts": Doubts(league, matches).about(newest) if newest else [],
        "versions": [(card, boards[card.pk]) for card in reversed(match.cards)],
        "duty": organises and report_due(league, matches, today()),
    }
