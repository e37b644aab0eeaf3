from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from tests.pages import shown_text, table_row
from tests.tournaments.leagues import season
from tests.tournaments.leagues.season import enter, fixture, play, team
from tournaments.leagues.acts.fixtures import set_score
from tournaments.leagues.acts.leagues import change_rules
from tournaments.leagues.acts.teams import impose_penalty, lift_penalty, reinstate_team, withdraw_team
from tournaments.leagues.matches import matches_of
from tournaments.leagues.table import tables_of
from tournaments.models import League

WIN, DRAW, LOSS = "1-0", "1/2-1/2", "0-1"


@pytest.fixture
def league(office, clock):
    clock(date(2025, 3, 20))
    return season.drawn()


def table():
    league = League.objects.get()
    [found] = tables_of(league, matches_of(league))
    return [
        (row.rank, season.number_of(row.team), row.match_points, row.half_points / 2) for row in found.rows
    ]


def play_all():
    """Teams 1, 2 and 3 beat each other in a ring, and all beat team 4."""
    play(fixture(1, 2), WIN, DRAW)
    play(fixture(2, 3), WIN, WIN)
    play(fixture(3, 1), DRAW, WIN)
    play(fixture(1, 4), WIN, WIN)
    play(fixture(2, 4), DRAW, WIN)
    play(fixture(4, 3), LOSS, LOSS)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        # Teams 1 and 2 are level on 4 board points, and team 1 won their match.
        ({}, [(1, 1, 4, 4), (2, 2, 4, 4), (3, 3, 4, 3.5), (4, 4, 0, 0.5)]),
        ({"tie_breaks": ["direct"]}, [(1, 1, 4, 4), (1, 2, 4, 4), (1, 3, 4, 3.5), (4, 4, 0, 0.5)]),
        # 4 x (1½ + ½), 4 x (½ + 2) and 4 x (0 + 1½)
        ({"tie_breaks": ["sonneborn"]}, [(1, 2, 4, 4), (2, 1, 4, 4), (3, 3, 4, 3.5), (4, 4, 0, 0.5)]),
        # Board 1 counts twice: 2 x 2½ + 1½, 2 x 1½ + 2½ and 2 x 1½ + 2
        ({"tie_breaks": ["top_boards"]}, [(1, 1, 4, 4), (2, 2, 4, 4), (3, 3, 4, 3.5), (4, 4, 0, 0.5)]),
        (
            {"scoring": "3-1-0", "tie_breaks": ["wins"]},
            [(1, 1, 6, 4), (1, 2, 6, 4), (1, 3, 6, 3.5), (4, 4, 0, 0.5)],
        ),
        (
            {"scoring": "boards", "tie_breaks": []},
            [(1, 1, 4, 4), (1, 2, 4, 4), (3, 3, 4, 3.5), (4, 4, 0, 0.5)],
        ),
    ],
)
def test_the_table_follows_the_leagues_rules(league, rules, expected):
    play_all()
    change_rules(SYSTEM, league, **rules)
    assert table() == expected


def test_a_drawn_match_gives_a_point_and_one_to_which_nobody_came_none(league):
    play(fixture(1, 4), WIN, LOSS)
    play(fixture(2, 3), "--", "--")
    assert table() == [(1, 1, 1, 1), (1, 4, 1, 1), (3, 2, 0, 0), (3, 3, 0, 0)]


def test_a_penalty_and_the_organisers_score_move_the_table_and_no_game(league, client):
    card = play(fixture(1, 4), WIN, WIN)
    set_score(SYSTEM, fixture(1, 4), (0, 4), "A secret reason")
    penalty = impose_penalty(SYSTEM, team(2), 1, 1, "A secret reason")
    assert table() == [(1, 4, 2, 2), (2, 1, 0, 0), (2, 3, 0, 0), (4, 2, -1, -0.5)]
    card.refresh_from_db()
    assert (card.results, card.counts) == ([WIN, WIN], True)
    pages = [
        client.get(reverse("league", args=[league.pk])),
        client.get(reverse("fixture", args=[card.fixture_id])),
    ]
    assert ["secret" in shown_text(page) for page in pages] == [False, False]
    assert "Penalty in match points: 1." in pages[0].text
    lift_penalty(SYSTEM, penalty)
    set_score(SYSTEM, fixture(1, 4), None, "Overturned")
    assert table()[0] == (1, 1, 2, 2)
    with pytest.raises(ActError, match="more than the number of boards"):
        set_score(SYSTEM, fixture(1, 4), (4, 1), "A slip")


def test_a_withdrawn_teams_results_stay_or_go(league):
    play(fixture(1, 4), LOSS, LOSS)
    play(fixture(2, 3), WIN, DRAW)
    withdraw_team(SYSTEM, team(4), results_stay=True)
    assert table()[0] == (1, 4, 2, 2)
    assert [each.state for each in matches_of(league)].count("called_off") == 2
    withdraw_team(SYSTEM, team(4), results_stay=False)
    assert table() == [(1, 2, 2, 1.5), (2, 3, 0, 0.5), (3, 1, 0, 0), (None, 4, 0, 0)]
    reinstate_team(SYSTEM, team(4))
    assert table()[0] == (1, 4, 2, 2)


def test_unconfirmed_results_are_marked_on_the_pages_and_in_the_api(league, client):
    play(fixture(1, 4), WIN, DRAW)
    enter(fixture(2, 3), WIN, "+-", away=[121, None])
    page = client.get(reverse("league", args=[league.pk]))
    assert table_row(page, "Team 2 With") == "1 Team 2 With a result that is not confirmed 1 1 0 0 2 2"
    assert "Not confirmed" in client.get(reverse("fixture", args=[fixture(2, 3).pk])).text
    assert "Not confirmed" not in shown_text(client.get(reverse("fixture", args=[fixture(1, 4).pk])))
    assert table_row(client.get(reverse("team", args=[team(1).pk])), "Ben") == "2 Alder, Ben ½/1 ½/1"

    [division] = client.get(f"/api/v1/leagues/{league.pk}").json()["divisions"]
    assert [
        (row["team"]["name"], row["half_points"], row["unconfirmed"]) for row in division["table"][:2]
    ] == [
        ("Team 2", 4, True),
        ("Team 1", 3, False),
    ]
    assert [each["state"] for each in division["fixtures"][:3]] == ["confirmed", "unconfirmed", "to_come"]
    assert client.get(f"/api/v1/fixtures/{fixture(2, 3).pk}").json()["boards"][1] == {
        "number": 2,
        "home": {"id": "112", "name": "Beech, Ben"},
        "away": None,
        "home_has_white": False,
        "result": "+-",
    }
    assert client.get(f"/api/v1/teams/{team(1).pk}").json()["players"][0] == {
        "id": "101",
        "name": "Alder, Ada",
        "position": 1,
        "boards": [{"board": 1, "games": 1, "half_points": 2}],
    }


def test_the_tables_page_takes_as_many_queries_for_16_teams_as_for_4(office, clock, client):
    clock(date(2025, 6, 20))
    counts = []
    for teams in (4, 16):
        with season.transaction.atomic():
            league = season.drawn(teams=teams, apart=7)
            for each in league.fixtures.filter(round__lte=2):
                play(each, WIN, DRAW)
                impose_penalty(SYSTEM, each.home, 1, 0, "Late")
            with CaptureQueriesContext(connection) as queries:
                assert f"Team {teams}" in shown_text(client.get(reverse("league", args=[league.pk])))
                client.get(f"/api/v1/leagues/{league.pk}")
            counts.append(len(queries))
            season.transaction.set_rollback(True)
    assert counts[0] == counts[1]
