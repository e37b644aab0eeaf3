from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.models import Mail, User
from ratings.corrections.acts.merging import merge_players
from ratings.privacy.acts.withholding import withhold_player
from tests.cast import player
from tests.pages import OpenForm, notices, shown_text
from tests.tournaments.leagues import season
from tests.tournaments.leagues.season import fixture, team
from tournaments.admission.verdicts import judge_event
from tournaments.events.acts import cancel_event
from tournaments.leagues.acts.fixtures import move_fixture, take_back_fixtures
from tournaments.leagues.acts.teams import remove_team, roster_of, save_team, withdraw_team
from tournaments.models import League, Team

REGISTRATION = {
    "name": "Valley League 2025",
    "first_day": "2025-03-01",
    "last_day": "2025-06-30",
    "clock": "90+30",
}


def test_an_office_without_leagues_shows_only_the_way_to_start_one(office, client, secretary):
    client.force_login(secretary)
    assert "league" not in shown_text(client.get("/")).lower()
    page = shown_text(client.get(reverse("events:mine")))
    assert ("Start a league" in page, "Leagues" in page, "My teams" in page) == (True, False, False)


def test_an_arbiter_starts_a_league_clubs_enter_teams_and_the_fixtures_are_drawn(
    office, client, other_arbiter, secretary, settings
):
    settings.MAIL_SERVER = "smtp://localhost"
    client.force_login(other_arbiter)
    OpenForm(client, reverse("start_league")).send(**REGISTRATION, season="2025", tie_2="", tie_3="wins")
    league = League.objects.get()
    assert (league.event.kind, league.event.is_league, league.boards, league.tie_breaks) == (
        "team",
        True,
        4,
        ["points", "wins"],
    )
    for name in ("South 1", "South 2"):
        club = league.event.club_id
        OpenForm(client, reverse("enter_team", args=[league.pk])).send(
            name=name, club=club, rank=name[-1], roster="4"
        )

    client.force_login(secretary)
    assert reverse("enter_team", args=[league.pk]) in client.get(reverse("my_teams")).text
    captain = {"captain_name": "Kai Kent", "captain_email": "Kai@example.org"}
    OpenForm(client, reverse("enter_team", args=[league.pk])).send(roster="2\nAlma Aster\n3 Cedar", **captain)
    entered = Team.objects.get(name="North Tower 1")
    assert roster_of(entered) == [player(2), player(1), player(3)]
    assert (entered.captain.email, entered.captain.is_arbiter, entered.captain.is_staff) == (
        "kai@example.org",
        False,
        False,
    )
    assert Mail.objects.get(to="kai@example.org").subject == "Your account at the rating office"

    client.force_login(other_arbiter)
    days = {"round_1": "2025-03-01", "round_2": "2025-04-05", "round_3": "2025-05-03"}
    draw = OpenForm(client, reverse("draw_fixtures", args=[entered.division_id]))
    assert notices(draw.send(**days, **{f"team_{entered.pk}": 1})) == ["Give each team a number of its own."]
    draw.send(**days)
    assert [(str(each), each.day.month) for each in league.fixtures.all()] == [
        ("South 2 – North Tower 1", 3),
        ("South 1 – South 2", 4),
        ("North Tower 1 – South 1", 5),
    ]
    event = League.objects.get().event
    assert (event.rounds, event.entrants.count()) == (3, 4)
    assert [each.finding.check for each in judge_event(event) if each.blocks] == []
    assert "Leagues" in client.get("/").text


def test_a_secretary_manages_only_their_own_clubs_teams_and_after_the_draw_only_adds(office, secretary):
    league = season.drawn()
    division = league.divisions.get()
    for change in (
        lambda: save_team(secretary, team(2), season.entry(division, 1)),
        lambda: remove_team(secretary, team(2)),
    ):
        with pytest.raises(PermissionDenied):
            change()
    roster = roster_of(team(1))
    with pytest.raises(ActError, match="add players at the end"):
        save_team(secretary, team(1), season.entry(division, 1, roster=roster[::-1]))
    with pytest.raises(ActError, match="must take them back first"):
        save_team(secretary, None, season.entry(division, 1, name="Late", rank=2))
    save_team(secretary, team(1), season.entry(division, 1, roster=[*roster, player(1)]))
    assert len(roster_of(team(1))) == 4


def test_naming_an_official_as_captain_changes_nothing_of_their_account(office, secretary, officer):
    season.drawn()
    save_team(secretary, team(1), season.entry(team(1).division, 1, captain_email=officer.email))
    assert (team(1).captain, User.objects.get(pk=officer.pk).name) == (officer, "Olga Orme")


def test_the_organiser_keeps_a_withheld_player_on_a_roster_without_seeing_them(office, client, other_arbiter):
    season.drawn(other_arbiter)
    withhold_player(SYSTEM, player(102))
    withhold_player(SYSTEM, player(3))
    client.force_login(other_arbiter)
    form = OpenForm(client, reverse("change_team", args=[team(1).pk]))
    lines = form.fields["roster"][0].splitlines()
    assert ("Ben" in form.page.text, lines[1].endswith("Name withheld")) == (False, True)
    answers = [notices(form.send(roster=typed)) for typed in ("Cedar, Carla", "Cedar, Carlo")]
    assert answers[0][0].replace("Carla", "Carlo") == answers[1][0]
    form.send(roster="\n".join(reversed(lines)))
    assert roster_of(team(1)) == [player(103), player(102), player(101)]


def test_fixtures_can_be_moved_and_taken_back_until_there_is_a_result(office):
    league = season.drawn()
    with pytest.raises(ActError, match="within the event's dates"):
        move_fixture(SYSTEM, fixture(1, 4), date(2025, 7, 1))
    move_fixture(SYSTEM, fixture(1, 4), date(2025, 2, 15))
    with season.transaction.atomic():
        season.play(fixture(1, 4), "1-0", "1-0")
        with pytest.raises(ActError, match="has a result already"):
            take_back_fixtures(SYSTEM, league.divisions.get())
        with pytest.raises(ActError, match="has match cards"):
            cancel_event(SYSTEM, league.event)
        season.transaction.set_rollback(True)
    take_back_fixtures(SYSTEM, league.divisions.get())
    remove_team(SYSTEM, team(4))
    assert (league.fixtures.count(), Team.objects.count()) == (0, 3)


def test_last_season_is_copied_without_its_fixtures(office, client, arbiter):
    old = season.drawn(arbiter, name="Valley League 2024/25", season="2024/25", scoring="3-1-0")
    withdraw_team(SYSTEM, team(4), results_stay=True)
    merge_players(SYSTEM, player(1), player(103), "One person")
    client.force_login(arbiter)
    OpenForm(client, f"{reverse('start_league')}?copy={old.pk}").send()
    new = League.objects.exclude(pk=old.pk).get()
    assert (str(new), new.season, new.scoring, new.event.first_day) == (
        "Valley League 2025/26",
        "2025/26",
        "3-1-0",
        date(2026, 2, 7),
    )
    teams = list(new.divisions.get(name="Top").teams.all())
    assert [(each.name, each.captain.name) for each in teams] == [
        (f"Team {n}", f"Captain {n}") for n in (1, 2, 3)
    ]
    assert (roster_of(teams[0]), new.fixtures.count()) == ([player(101), player(102), player(1)], 0)
