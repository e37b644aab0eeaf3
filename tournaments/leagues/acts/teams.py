"""Entering a team with its captain and roster, withdrawing it, and penalties."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, change, locked, require
from federation.office.current import today
from players.models import Club, Player
from players.officials.acts import account_for_captain
from players.privacy.publication import may_see
from players.register.rights import own_club
from tournaments.leagues import letters
from tournaments.leagues.acts.leagues import is_drawn, require_undrawn
from tournaments.leagues.rights import is_organiser, lock_as_organiser, lock_league
from tournaments.models import CardLink, Division, League, Penalty, RosterLine, Team

MAX_TEAMS_IN_DIVISION, MAX_ROSTER = 24, 60


class Entry(NamedTuple):
    division: Division
    club: Club
    name: str
    rank: int
    roster: Sequence[Player]
    captain_email: str = ""
    captain_name: str = ""


def may_enter_for(by: Actor, league: League, club: Club | None) -> bool:
    return is_organiser(by, league) or (league.has_fixtures and club is not None and club == own_club(by))


def _reloaded(team: Team) -> Team:
    if found := Team.objects.filter(pk=team.pk).first():
        return found
    raise ActError(_("This team has been removed."))


def roster_of(team: Team) -> list[Player]:
    lines = team.roster.select_related("player__merged_into") if team.pk else []
    return [line.player for line in lines]


@transaction.atomic
def save_team(by: Actor, team: Team | None, entry: Entry) -> Team:
    """Once the fixtures are drawn, a secretary can change only the captain, and add to the roster's end."""
    league = lock_league(entry.division.league)
    team = _reloaded(team) if team else Team()
    require(may_enter_for(by, league, entry.club))
    require(not team.pk or (team.division.league == league and may_enter_for(by, league, team.club)))
    before = roster_of(team)
    require(all(player in before or (may_see(by, player) and not player.erased) for player in entry.roster))
    _check(league, team, entry)
    is_locked = team.pk and is_drawn(team.division) and not is_organiser(by, league)
    if is_locked and (entry.name, entry.rank, list(entry.roster[: len(before)])) != (
        team.name,
        team.rank,
        before,
    ):
        raise ActError(
            _(
                "The fixtures are drawn, so you can only change the captain, and add players at the end of "
                "the roster. For anything else, ask the organiser."
            )
        )
    captain = (
        account_for_captain(by, entry.captain_email, entry.captain_name) if entry.captain_email else None
    )
    if team.pk and captain != team.captain:
        CardLink.objects.filter(team=team).delete()
    values = {name: getattr(entry, name) for name in ("division", "club", "name", "rank")}
    act = gettext_noop("Team changed") if team.pk else gettext_noop("Team entered")
    change(by, act, team, captain=captain, **values)
    if list(entry.roster) != before:
        # A line keeps its key, by which a card that is open on somebody's phone names the player.
        team.roster.exclude(player__in=entry.roster).delete()
        for position, player in enumerate(entry.roster, 1):
            RosterLine.objects.update_or_create(team=team, player=player, defaults={"position": position})
        audit(by, gettext_noop("Roster set"), team, players=[player.pk for player in entry.roster])
    return team


def _check(league: League, team: Team, entry: Entry) -> None:
    if not team.pk or team.division != entry.division:
        for division in [entry.division, *([team.division] if team.pk else [])]:
            require_undrawn(division)
        if entry.division.teams.count() >= MAX_TEAMS_IN_DIVISION:
            raise ActError(_("A division can have at most %(most)s teams.") % {"most": MAX_TEAMS_IN_DIVISION})
    others = list(Team.objects.filter(division__league=league).exclude(pk=team.pk))
    if entry.name.casefold() in (each.name.casefold() for each in others):
        raise ActError(_("The league already has a team of this name."))
    for other in others:
        if (other.club_id, other.rank) == (entry.club.pk, entry.rank):
            text = _("“%(team)s” already has place %(rank)s among this club's teams.")
            raise ActError(text % {"team": other, "rank": entry.rank})
    if len(entry.roster) > MAX_ROSTER:
        raise ActError(_("A roster can have at most %(most)s players.") % {"most": MAX_ROSTER})


@transaction.atomic
def remove_team(by: Actor, team: Team) -> None:
    league = lock_league(team.division.league)
    team = _reloaded(team)
    require(may_enter_for(by, league, team.club))
    require_undrawn(team.division)
    audit(by, gettext_noop("Team removed"), league, team=team.pk)
    team.delete()


@transaction.atomic
def renew_links(by: Actor, team: Team) -> None:
    """For a link that has reached the wrong person."""
    require(may_enter_for(by, lock_league(team.division.league), team.club))
    CardLink.objects.filter(team=team).delete()
    audit(by, gettext_noop("Team's private links ended"), team)


@transaction.atomic
def withdraw_team(by: Actor, team: Team, results_stay: bool) -> None:
    """Its played games are rated either way."""
    lock_as_organiser(by, team.division.league)
    team = _reloaded(team)
    values = {"withdrawn_on": team.withdrawn_on or today(), "results_stay": results_stay}
    change(by, gettext_noop("Team withdrawn"), team, **values)


@transaction.atomic
def reinstate_team(by: Actor, team: Team) -> None:
    lock_as_organiser(by, team.division.league)
    change(by, gettext_noop("Team taken back in"), _reloaded(team), withdrawn_on=None, results_stay=True)


@transaction.atomic
def impose_penalty(by: Actor, team: Team, match_points: int, half_points: int, reason: str) -> Penalty:
    lock_as_organiser(by, team.division.league)
    if not reason.strip() or not match_points + half_points:
        raise ActError(_("A penalty needs points and a reason."))
    values = {"match_points": match_points, "half_points": half_points, "reason": reason}
    change(by, gettext_noop("Penalty imposed"), penalty := Penalty(team=_reloaded(team)), **values)
    letters.about_penalty(penalty.team)
    return penalty


@transaction.atomic
def lift_penalty(by: Actor, penalty: Penalty) -> None:
    lock_as_organiser(by, penalty.team.division.league)
    penalty = locked(penalty)
    change(by, gettext_noop("Penalty lifted"), penalty, lifted_on=penalty.lifted_on or today())
