import pytest

from federation.acts import SYSTEM
from federation.office.acts import add_list
from players.models import Club
from tests import cast
from tests.ratings.lists import past_lists


@pytest.fixture
def get(office, client):
    past_lists.load_all()
    return lambda path: client.get(f"/api/v1/{path}").json()


def test_published_past_lists_follow_the_editions_and_are_marked(get):
    months = get("lists/standard")
    assert [(each["month"], each["imported"], each["number"]) for each in months] == [
        ("2025-01", False, 1),
        ("2020-03", True, None),
        ("2004-07", True, None),
        ("2004-01", True, None),
    ]
    july = {"code": "standard", "month": "2004-07", "imported": True, "number": None, "released_at": None}
    assert get("lists/standard/2004-07")["edition"] == months[2] == july | {"ranked": 4, "listed": 4}


def test_an_entry_has_the_club_of_its_time_and_todays_of_that_name(get):
    entries = get("lists/standard/2004-07")["entries"]
    north = Club.objects.get(name="North Tower").pk
    assert [
        (each["club_name"], each["club"] and each["club"]["id"], each["games"], each["k"]) for each in entries
    ] == [
        ("NORTH TOWER", north, 9, 25),
        ("North Tower", north, 4, None),
        ("Old Mill", None, 0, 10),
        (None, None, None, None),
    ]


def test_a_players_history_begins_with_the_past_lists_of_that_list(get):
    history = [
        (each["month"], each["imported"], each["rating"], each["change"])
        for each in get("players/1/standard")
    ]
    assert history == [
        ("2025-01", False, 2000, None),
        ("2004-07", True, 2150, 1510),
        ("2004-01", True, 640, None),
    ]
    rapid = add_list(SYSTEM, "rapid", "Rapid", "fide-rapid")
    cast.import_register(SYSTEM, rapid, cast.JANUARY, b"id,last_name,first_name,rating\n1,Aster,Alma,1900")
    assert [each["month"] for each in get("players/1/rapid")] == ["2025-01"]


def test_somebody_who_is_only_in_past_lists_is_marked_and_has_no_current_rating(get):
    assert (get("players/90")["only_in_past_lists"], get("players/90")["ratings"]) == (
        True,
        {"standard": None},
    )
    assert get("players/1")["only_in_past_lists"] is False
