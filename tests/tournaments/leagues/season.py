"""A league of invented teams with two boards. Team n has the players n1, n2 and the reserve n3, from 101."""

from datetime import date, timedelta

import time_machine
from django.db import transaction

from federation.acts import SYSTEM
from federation.models import User
from players.models import Club
from ratings.corrections.acts.corrections import correct_report
from ratings.importing.acts.opening import import_register
from ratings.release.replay import apply_corrections
from tests import cast
from tests.cast import JANUARY, player, standard
from tournaments.admission.verdicts import judge_report
from tournaments.leagues.acts.cards import Entered, confirm_card, enter_card
from tournaments.leagues.acts.fixtures import draw_fixtures
from tournaments.leagues.acts.leagues import save_division, start_league
from tournaments.leagues.acts.reports import make_report
from tournaments.leagues.acts.teams import Entry, save_team
from tournaments.leagues.berger import berger_rounds
from tournaments.leagues.matches import match_of
from tournaments.models import Fixture, Report, Seat, Team
from tournaments.reports.acts import submit_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.exceptions import record_exception
from tournaments.review.acts.reports import approve_report

CLUBS = ["North Tower", "South Bank", "East Gate", "West Mill", *(f"Club {n}" for n in range(5, 17))]
SURNAMES = (
    "Alder Beech Chestnut Dogwood Elder Fir Ginkgo Holly Ilex Juniper Katsura Larch Maple Nutmeg Olive Pine"
)
FIRST_NAMES = ["Ada", "Ben", "Cleo"]
FIRST_DAY, LAST_DAY = date(2025, 2, 8), date(2025, 6, 30)
RULES = {"season": "2025", "boards": 2}


def key_of(team, place):
    return 100 + 10 * (team - 1) + place


def name_of(key):
    team, place = divmod(key - 101, 10)
    return f"{SURNAMES.split()[team]}, {FIRST_NAMES[place]}"


def add_members(teams=4):
    rows = [
        f'{key},"{name_of(key)}",{1970 + key % 7},{CLUBS[team - 1]},{2000 - 37 * team - 130 * place}'
        for team in range(1, teams + 1)
        for place in (1, 2, 3)
        for key in [key_of(team, place)]
    ]
    import_register(
        SYSTEM, standard(), JANUARY, "\n".join(["id,name,birth_year,club,rating", *rows]).encode()
    )


def start(by=SYSTEM, name="Valley League", first_day=FIRST_DAY, club=None, **rules):
    details = {"name": name, "first_day": first_day, "last_day": LAST_DAY, "clock": "5400+30"}
    details |= {"chief": cast.licensed_arbiter(), "club": club}
    with time_machine.travel(date(2025, 1, 8)):
        return start_league(by, standard(), details, RULES | rules)


def entry(division, number, **changes):
    roster = [player(key_of(number, place)) for place in (1, 2, 3)]
    club = Club.objects.get(name=CLUBS[number - 1])
    captain = f"captain{number}@example.org", f"Captain {number}"
    return Entry(division, club, f"Team {number}", 1, roster, *captain)._replace(**changes)


def drawn(by=SYSTEM, teams=4, is_double=False, apart=14, **rules):
    """Its rounds are `apart` days from each other, from 8 February."""
    add_members(teams)
    league = start(by, **rules)
    division = save_division(by, league, league.divisions.get(), "Top", is_double)
    entered = [save_team(by, None, entry(division, number)) for number in range(1, teams + 1)]
    rounds = range(len(berger_rounds(teams, is_double=is_double)))
    with time_machine.travel(date(2025, 1, 20)):
        draw_fixtures(by, division, entered, [FIRST_DAY + timedelta(days=apart * n) for n in rounds])
    league.event.refresh_from_db()
    return league


def team(number):
    return Team.objects.get(name=f"Team {number}")


def captain(number):
    return User.objects.get(email=f"captain{number}@example.org")


def fixture(home, away):
    return Fixture.objects.get(home=team(home), away=team(away))


def number_of(team):
    return int(team.name.split()[-1])


def seat(who):
    """A member's id, a guest's name and rating, or None."""
    if isinstance(who, tuple):
        return Seat(name=who[0], rating=who[1])
    return who and Seat(player=player(who))


def enter(match, *results, by=None, home=None, away=None, day=None):
    """The home captain enters the card, with the first two of each roster."""
    ours, theirs = (
        given or [key_of(number_of(side), place) for place in (1, 2)]
        for given, side in ((home, match.home), (away, match.away))
    )
    boards = [
        Entered(seat(one), seat(other), result)
        for one, other, result in zip(ours, theirs, results, strict=True)
    ]
    return enter_card(by or match.home.captain, match, day or match.day, boards)


def play(match, *results, **card):
    card = enter(match, *results, **card)
    return card if card.counts else confirm_card(match.away.captain, match, len(match_of(match).cards))


def failures(report):
    return [each.finding for each in judge_report(Preview(Report.objects.get(pk=report.pk))) if each.blocks]


@transaction.atomic
def approve(report, excused=()):
    """As a correction, if its part has been rated."""
    for finding in failures(report):
        if finding.check in excused:
            record_exception(SYSTEM, report.event, finding, "Agreed")
    if report.rated_version:
        correct_report(SYSTEM, report, "A card was wrong")
        apply_corrections(SYSTEM)
    else:
        submit_report(SYSTEM, report)
        approve_report(SYSTEM, report)
    return Report.objects.get(pk=report.pk)


def reported(league, covers, excused=()):
    return approve(make_report(SYSTEM, league, covers), excused)
