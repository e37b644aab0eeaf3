"""What of the leagues is public. Pages and the API both start here."""

from django.db.models import QuerySet

from tournaments.leagues.matches import Match, matches_of
from tournaments.models import Event, Fixture, League, Team


def public_leagues() -> QuerySet[League]:
    leagues = League.objects.filter(has_fixtures=True).exclude(event__state=Event.State.CANCELLED)
    return leagues.select_related("event__rating_list").order_by("-event__first_day", "pk")


def public_teams() -> QuerySet[Team]:
    return Team.objects.filter(division__league__in=public_leagues()).select_related(
        "division__league__event", "club"
    )


def public_fixtures() -> QuerySet[Fixture]:
    return Fixture.objects.filter(league__in=public_leagues()).select_related("league__event", "home", "away")


def matches_of_team(team: Team) -> list[Match]:
    return [
        each
        for each in matches_of(team.division.league)
        if team.pk in (each.fixture.home_id, each.fixture.away_id)
    ]
