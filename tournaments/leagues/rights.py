"""Who runs a league, and who speaks for a team."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from federation.acts import ActError, Actor, LinkHolder, locked, require
from federation.models import User
from federation.office.current import today
from players.register.rights import own_club
from tournaments.events.rights import may_act_on
from tournaments.models import CardLink, Event, Fixture, League, Team

# How long after the league's last day captains can still open and change cards.
CAPTAINS_TIME = timedelta(days=60)


def is_organiser(by: Actor, league: League) -> bool:
    return may_act_on(by, league.event)


def teams_of(by: Actor) -> QuerySet[Team]:
    """A captain's teams, and those of a secretary's club."""
    if not isinstance(by, User) or not by.is_active:
        return Team.objects.none()
    club = own_club(by)
    return Team.objects.filter(Q(captain=by) | Q(club=club) if club else Q(captain=by))


def is_open_to_captains(league: League) -> bool:
    event = league.event
    return event.state == Event.State.REGISTERED and today() <= event.last_day + CAPTAINS_TIME


def sides_of(by: Actor, fixture: Fixture) -> list[Team]:
    """The teams of this match for which `by` speaks, the one that they captain first."""
    if not is_open_to_captains(fixture.league):
        return []
    if isinstance(by, LinkHolder):
        links = CardLink.objects.filter(fixture=fixture, pk=by.of.pk) if isinstance(by.of, CardLink) else []
        return [link.team for link in links]
    teams = teams_of(by).filter(pk__in=[fixture.home_id, fixture.away_id])
    return sorted(teams, key=lambda team: (team.captain != by, team.pk != fixture.home_id))


def may_rule_on(by: Actor, fixture: Fixture) -> bool:
    """An organiser whose own team plays is only one side of that match."""
    return is_organiser(by, fixture.league) and not sides_of(by, fixture)


def lock_league(league: League) -> League:
    """The event's lock covers its league, so that no card changes while a report is approved."""
    event = locked(league.event)
    if event.state != Event.State.REGISTERED:
        raise ActError(_("This event was cancelled or refused."))
    league = League.objects.get(pk=league.pk)
    league.event = event
    return league


def lock_as_organiser(by: Actor, league: League) -> League:
    require(is_organiser(by, league))
    return lock_league(league)


def reloaded(league: League, fixture: Fixture) -> Fixture:
    if found := league.fixtures.select_related("home", "away").filter(pk=fixture.pk).first():
        return found
    raise ActError(_("The fixtures have been drawn again, and this match no longer exists."))
