"""A league's public pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from federation.web.pages import actor_of
from players.register.rights import own_club
from tournaments.leagues.matches import match_of, matches_of
from tournaments.leagues.names import boards_of
from tournaments.leagues.public import matches_of_team, public_fixtures, public_leagues, public_teams
from tournaments.leagues.rights import is_organiser, sides_of
from tournaments.leagues.scores import scores_of
from tournaments.leagues.table import tables_of
from tournaments.models import TieBreak


def leagues(request: HttpRequest) -> HttpResponse:
    return render(
        request, "tournaments/leagues/leagues.html", {"title": _("Leagues"), "leagues": public_leagues()}
    )


def league(request: HttpRequest, pk: int) -> HttpResponse:
    league, by = get_object_or_404(public_leagues(), pk=pk), actor_of(request)
    tables = tables_of(league, matches_of(league))
    context = {
        "title": league.event.name,
        "league": league,
        "tables": tables,
        "tie_breaks": [TieBreak(each).label for each in league.tie_breaks],
        "is_organiser": is_organiser(by, league),
        "may_enter": own_club(by) and not all(table.matches for table in tables),
    }
    return render(request, "tournaments/leagues/league.html", context)


def _naming_players(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    """Any of them may be a child."""
    response = render(request, template, context)
    response["X-Robots-Tag"] = "noindex"
    return response


def team(request: HttpRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(public_teams(), pk=pk)
    league, matches = team.division.league, matches_of_team(team)
    boards = range(1, max([league.boards, *(len(each.card.results) for each in matches if each.card)]) + 1)
    rows = [
        (
            score,
            [(score.half_points[n], score.games[n]) for n in boards],
            score.half_points.total(),
            score.games.total(),
        )
        for score in scores_of(team, matches)
    ]
    context = {"team": team, "league": league, "matches": matches, "boards": boards, "rows": rows}
    return _naming_players(request, "tournaments/leagues/team.html", title=team.name, **context)


def fixture(request: HttpRequest, pk: int) -> HttpResponse:
    fixture, by = get_object_or_404(public_fixtures(), pk=pk), actor_of(request)
    match = match_of(fixture)
    return _naming_players(
        request,
        "tournaments/leagues/fixture.html",
        title=str(fixture),
        match=match,
        fixture=fixture,
        boards=boards_of([match.card])[match.card.pk] if match.card else [],
        may_open=bool(sides_of(by, fixture)) or is_organiser(by, fixture.league),
    )
