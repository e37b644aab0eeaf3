"""Drawing the fixtures, moving a match, and the organiser's score."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.db.models import Max, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, change, require
from federation.office.current import today
from federation.web.shown import Changed
from federation.web.wording import days_in_words
from tournaments.events.deadlines import entry_list_due
from tournaments.leagues import letters
from tournaments.leagues.acts.leagues import require_undrawn
from tournaments.leagues.berger import berger_rounds
from tournaments.leagues.rights import lock_as_organiser, may_rule_on, reloaded
from tournaments.models import Card, Division, Entrant, Event, Fixture, League, RosterLine, Team


def check_days(event: Event, *days: date) -> None:
    if not all(event.first_day <= day <= event.last_day for day in days):
        text = _("The date must be within the event's dates: %(days)s. The organiser can change those.")
        raise ActError(text % {"days": days_in_words(event.first_day, event.last_day)})


@transaction.atomic
def draw_fixtures(by: Actor, division: Division, teams: Sequence[Team], days: Sequence[date]) -> None:
    """`teams` are in the order of their numbers in the Berger table. `days` has one for each round."""
    league = lock_as_organiser(by, division.league)
    require_undrawn(division)
    division, event = league.divisions.get(pk=division.pk), league.event
    if len(teams) < 2:
        raise ActError(_("A division needs at least two teams."))
    rounds = berger_rounds(len(teams), is_double=division.is_double)
    if sorted(team.pk for team in teams) != [team.pk for team in division.teams.all()] or len(days) != len(
        rounds
    ):
        raise Changed
    check_days(event, *days)
    if list(days) != sorted(days):
        raise ActError(_("A round cannot be before the one that precedes it."))
    Fixture.objects.bulk_create(
        Fixture(league=league, round=number, day=day, home=teams[home - 1], away=teams[away - 1])
        for number, (day, pairs) in enumerate(zip(days, rounds, strict=True), 1)
        for home, away in pairs
    )
    audit(by, gettext_noop("Fixtures drawn"), division, teams=[team.pk for team in teams])
    _follow_with_the_event(by, league)


def _follow_with_the_event(by: Actor, league: League) -> None:
    """The registration gets its number of rounds, and the rosters if it needs an entry list."""
    event = league.event
    rounds = league.fixtures.aggregate(last=Max("round"))["last"] or 1
    change(by, gettext_noop("Registration changed"), event, rounds=rounds)
    lines = RosterLine.objects.filter(team__division__league=league).select_related("player")
    if lines and entry_list_due(event):
        players = dict.fromkeys(line.player.merged_into_id or line.player_id for line in lines)
        Entrant.objects.bulk_create(Entrant(event=event, player_id=key) for key in players)
        change(by, gettext_noop("Entry list sent"), event, entry_list_on=today())


@transaction.atomic
def take_back_fixtures(by: Actor, division: Division) -> None:
    league = lock_as_organiser(by, division.league)
    fixtures = league.fixtures.filter(home__division=division)
    if fixtures.filter(Q(pk__in=Card.objects.values("fixture")) | Q(home_score__isnull=False)).exists():
        raise ActError(_("A match of this division has a result already, so its fixtures stay."))
    fixtures.delete()
    audit(by, gettext_noop("Fixtures taken back"), division)


@transaction.atomic
def move_fixture(by: Actor, fixture: Fixture, day: date) -> None:
    league = lock_as_organiser(by, fixture.league)
    check_days(league.event, day)
    if (fixture := reloaded(league, fixture)).day != day:
        change(by, gettext_noop("Match moved"), fixture, day=day)
        letters.about_match(fixture, gettext_noop("Your match has been moved to %(day)s."))


@transaction.atomic
def set_score(by: Actor, fixture: Fixture, score: tuple[int, int] | None, reason: str) -> None:
    """`score` is in half points. With None, the card's counts again."""
    league = lock_as_organiser(by, fixture.league)
    require(may_rule_on(by, fixture))
    if not reason.strip():
        raise ActError(_("Give a reason."))
    if score and sum(score) > 2 * league.boards:
        raise ActError(_("The two scores add up to more than the number of boards."))
    home, away = score or (None, None)
    values = {"home_score": home, "away_score": away, "reason": reason}
    change(by, gettext_noop("Score of a match set"), fixture := reloaded(league, fixture), **values)
    letters.about_match(fixture, gettext_noop("The organiser has decided on the score of your match."))


@transaction.atomic
def add_fixture(by: Actor, league: League, round_: int, home: str, away: str, day: date) -> Fixture:
    """In a team event with no fixtures. A match that is there already is returned, and not added again."""
    league = lock_as_organiser(by, league)
    if league.has_fixtures:
        raise ActError(_("This league's matches come from its draw."))
    check_days(league.event, day)
    division = league.divisions.get()
    known = {team.name.casefold(): team for team in division.teams.all()}
    if home.casefold() == away.casefold():
        raise ActError(_("A match needs two different teams."))
    teams = [known.get(name.casefold()) or division.teams.create(name=name) for name in (home, away)]
    if found := league.fixtures.filter(round=round_, home__in=teams, away__in=teams).first():
        return found
    values = {"round": round_, "home": teams[0], "away": teams[1], "day": day}
    change(by, gettext_noop("Match added"), fixture := Fixture(league=league), **values)
    return fixture
