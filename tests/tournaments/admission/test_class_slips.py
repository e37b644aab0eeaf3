"""A teacher's slips: with years of birth, with a class that is not in the register yet, and with the list."""

from datetime import date

import pytest

from federation.acts import SYSTEM, ActError
from federation.models import RatingList
from federation.office.acts import add_list
from players.models import Club, Player
from ratings.importing.acts.empty_list import open_empty_list
from tests import cast
from tests.cast import JANUARY
from tournaments.admission.verdicts import judge_report
from tournaments.by_hand.acts import add_new_members, enter_games, start_by_hand
from tournaments.by_hand.new_members import NewMembersField
from tournaments.events.entry_list import set_entry_list
from tournaments.matching.acts import Choice, identify_players
from tournaments.matching.new_members import prefilled
from tournaments.models import Game, Report
from tournaments.reports.acts import submit_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import approve_report

CLASS = "Ivy, Ida, 2017\nJuniper, Jon, 2016\nKale, Kim, 2017\nLarch, Lea, 2017"


@pytest.fixture
def schools(office):
    open_empty_list(SYSTEM, add_list(SYSTEM, "schools", "Schools", "scholastic"), JANUARY)
    return RatingList.objects.get(code="schools")


def doubts(report):
    verdicts = judge_report(Preview(Report.objects.get(pk=report.pk)))
    return {each.finding.check: each.finding for each in verdicts if each.outcome != "passed"}


def names(report, check):
    found = doubts(report).get(check)
    return list(found.message.values["names"]) if found else []


def class_report(schools, pupils=CLASS, club="North Tower", day=14, games=cast.GAMES):
    days = dict.fromkeys(("first_day", "last_day"), date(2025, 2, day))
    event = cast.register(rating_list=schools, name=f"{club} {day}", club=Club.objects.get(name=club), **days)
    report = start_by_hand(SYSTEM, event)
    add_new_members(SYSTEM, report, NewMembersField().clean(pupils))
    enter_games(
        SYSTEM,
        report,
        [Game(round=n, white=white, black=black, result=result) for n, white, black, result in games],
    )
    return report


def approve(report):
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)


@pytest.mark.parametrize(
    ("code", "guests", "doubted"),
    [
        ("schools", [(2015, None), (1500, None)], ["Quince, Quirin (2015)"]),
        ("standard", [(2015, None), (1500, None)], []),
        ("standard", [(2015, None), (2012, None)], ["Quince, Quirin (2015)", "Rowan, Rex (2012)"]),
        ("standard", [(1975, 1975), (1500, 1975)], ["Quince, Quirin (1975)"]),
    ],
)
def test_a_guests_rating_that_may_be_a_year_of_birth_warns(schools, code, guests, doubted):
    lines = [
        (name, None, *figures) for name, figures in zip(("Quince, Quirin", "Rowan, Rex"), guests, strict=True)
    ]
    report = cast.draft(cast.register(rating_list=RatingList.objects.get(code=code)), ids=(1, 2, *lines))
    identify_players(
        SYSTEM, report, {number: Choice(None, rating) for number, (rating, _year) in enumerate(guests, 3)}
    )
    assert names(report, "year_as_rating") == doubted


def test_an_entry_list_with_years_of_birth_is_refused(event):
    with pytest.raises(ActError, match="seem to be years of birth"):
        set_entry_list(SYSTEM, event, "Cedar, Carla, 2012\nQuince, Quirin, 2011")
    set_entry_list(SYSTEM, event, "Cedar, Carla, 1700\nQuince, Quirin, 2011")
    assert event.entrants.get(player=None).rating == 2011


@pytest.mark.parametrize(("year", "is_odd"), [(1917, True), (2025, True), (2021, False), (2007, False)])
def test_a_year_of_birth_that_is_unusual_among_children_warns(schools, year, is_odd):
    report = class_report(schools, CLASS.replace("2016", str(year)))
    assert names(report, "unlikely_age") == ["Juniper, Jon"] * is_odd


def test_a_year_in_the_report_that_gives_another_entry_rating_than_the_registers_warns(schools):
    report = class_report(schools, CLASS.replace("Larch, Lea, 2017", "Gorse, Greta, 2018"))
    identify_players(SYSTEM, report, {4: Choice(cast.player(7))})
    assert names(report, "age_differs") == ["Gorse, Greta"]


@pytest.mark.parametrize(("day", "check"), [(14, "already_reported"), (15, "near_copy")])
def test_a_new_classs_tournament_that_is_entered_twice_is_found_before_approval(schools, day, check):
    first, second = class_report(schools), class_report(schools, club="South Bank", day=day)
    approve(first)
    assert check in doubts(second)


def test_a_namesake_who_has_joined_another_club_meanwhile_warns_and_can_be_kept_apart(schools):
    other_class = "Ivy, Ida, 2017\nMaple, Max, 2016\nNettle, Nia, 2017\nOlive, Ole, 2017"
    north, again = class_report(schools), class_report(schools, day=17, games=cast.GAMES[:2])
    south = class_report(schools, other_class, "South Bank", 18)
    approve(north)
    assert names(again, "joined_another_club") == []
    assert names(south, "joined_another_club") == ["Ivy, Ida (North Tower)"]
    identify_players(SYSTEM, south, {1: Choice(None, new_member=prefilled(south.participants.first(), None))})
    approve(south)
    assert Player.objects.filter(last_name="Ivy").count() == 2


@pytest.mark.parametrize(
    ("ids", "clock", "warns"),
    [((1, 2, 3, 7), "5400+30", True), ((1, 2, 7, 8), "5400+30", False), ((1, 2, 3, 7), "900", False)],
)
def test_rated_players_at_a_standard_clock_on_the_scholastic_list_warn(schools, ids, clock, warns):
    report = cast.draft(cast.register(rating_list=schools, clock=clock), ids=ids, clock=None)
    assert ("beginners_list" in doubts(report)) == warns
