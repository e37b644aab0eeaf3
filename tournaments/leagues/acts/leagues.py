"""Setting up a league: its event, its rules and its divisions."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, change, require
from federation.models import RatingList
from federation.rulebooks.terms import TEAM
from tournaments.events.acts import lock_event, register_event
from tournaments.leagues.rights import is_organiser, lock_as_organiser
from tournaments.models import Division, Event, League, RosterLine, Team

RULES = ("season", "boards", "colours", "scoring", "tie_breaks", "most_higher", "answer_days")
MAX_DIVISIONS = 20


@transaction.atomic
def start_league(
    by: Actor,
    rating_list: RatingList,
    details: Mapping[str, Any],
    rules: Mapping[str, Any],
    copy_of: League | None = None,
) -> League:
    """`details` are the event's. With `copy_of` it takes that season's divisions, teams and rosters."""
    require(copy_of is None or is_organiser(by, copy_of))
    event = register_event(by, rating_list, **{**details, "kind": TEAM, "rounds": 1, "is_league": True})
    change(by, gettext_noop("League started"), league := League(), event=event, **rules)
    if copy_of:
        _copy_teams(copy_of, league)
    else:
        league.divisions.create(name=_("First division"))
    return league


def _copy_teams(old: League, new: League) -> None:
    for division in old.divisions.all():
        copy = new.divisions.create(name=division.name, is_double=division.is_double)
        for team in division.teams.filter(withdrawn_on=None):
            same = {name: getattr(team, name) for name in ("name", "club", "rank", "captain")}
            entered = Team.objects.create(division=copy, **same)
            lines = team.roster.filter(player__erased=False, player__died_on=None).select_related("player")
            players = dict.fromkeys(line.player.merged_into_id or line.player_id for line in lines)
            RosterLine.objects.bulk_create(
                RosterLine(team=entered, position=position, player_id=key)
                for position, key in enumerate(players, 1)
            )


@transaction.atomic
def begin_cards(by: Actor, event: Event, boards: int, colours: str) -> League:
    """For a team event with no fixtures, whose organiser types each match."""
    event = lock_event(by, event)
    if event.kind != TEAM or event.elsewhere:
        raise ActError(_("Only a team event has match cards."))
    if league := League.objects.filter(event=event).first():
        return league
    values = {"event": event, "has_fixtures": False, "boards": boards, "colours": colours}
    change(by, gettext_noop("Match cards begun"), league := League(), **values)
    league.divisions.create(name="")
    return league


@transaction.atomic
def change_rules(by: Actor, league: League, **rules: Any) -> None:
    """The table follows at once. Cards keep the boards and colours that they were entered with."""
    require(set(rules) <= set(RULES))
    change(by, gettext_noop("League's rules changed"), lock_as_organiser(by, league), **rules)


@transaction.atomic
def save_division(
    by: Actor, league: League, division: Division | None, name: str, is_double: bool
) -> Division:
    league = lock_as_organiser(by, league)
    others = league.divisions.exclude(pk=division.pk if division else 0)
    if name.casefold() in (each.name.casefold() for each in others):
        raise ActError(_("The league already has a division of this name."))
    if len(others) >= MAX_DIVISIONS:
        raise ActError(_("A league can have at most %(most)s divisions.") % {"most": MAX_DIVISIONS})
    division = _reloaded(league, division) if division else Division(league=league)
    if division.pk and is_double != division.is_double:
        require_undrawn(division)
    change(by, gettext_noop("Division saved"), division, name=name, is_double=is_double)
    return division


@transaction.atomic
def remove_division(by: Actor, division: Division) -> None:
    league = lock_as_organiser(by, division.league)
    if _reloaded(league, division).teams.exists() or league.divisions.count() == 1:
        raise ActError(_("Only a division without teams can be removed, and not the last one."))
    audit(by, gettext_noop("Division removed"), league, division=division.pk)
    division.delete()


def _reloaded(league: League, division: Division) -> Division:
    if found := league.divisions.filter(pk=division.pk).first():
        return found
    raise ActError(_("This division has been removed."))


def is_drawn(division: Division) -> bool:
    return division.league.fixtures.filter(home__division=division).exists()


def require_undrawn(division: Division) -> None:
    if is_drawn(_reloaded(division.league, division)):
        text = _("The fixtures of “%(division)s” are drawn. The organiser must take them back first.")
        raise ActError(text % {"division": division})
