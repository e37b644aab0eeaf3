"""A past list's rows, which are the same on its page, in its files and in the API."""

import csv
import io
import re

import pytest

from federation.acts import SYSTEM
from players.models import Club, Player
from ratings.corrections.acts.merging import merge_players, undo_merge
from ratings.exports import rows as export_rows
from ratings.privacy.acts.erasure import erase_player
from ratings.privacy.acts.withholding import withhold_player
from ratings.public.views import lists as list_pages
from tests.cast import player
from tests.ratings.history.past import take_back
from tests.ratings.lists import past_lists


@pytest.fixture(autouse=True)
def loaded(office, monkeypatch):
    past_lists.load_all()
    monkeypatch.setattr(export_rows, "BATCH", 2)
    monkeypatch.setattr(list_pages, "ROWS_PER_PAGE", 2)


def on_the_page(client, month, query):
    path, query = f"/lists/standard/{month}/", f"?{query}"
    while query:
        page = client.get(path + query)
        for row in page.context["rows"]:
            entry = row["entry"]
            assert f'<a href="/players/{entry.player.national_id}/"><bdi>{entry.player.name}<' in page.text
            yield row["place"], entry.player.national_id, entry.rating, entry.change
        link = re.search(r'rel="next" href="([^"]+)"', page.text)
        query = link and link[1].replace("&amp;", "&")


def in_the_file(client, month, query):
    data = client.get(f"/lists/standard/{month}/list.csv?{query}").getvalue().decode()
    for row in csv.DictReader(io.StringIO(data)):
        change = int(row["change"]) if row["change"] else None
        yield int(row.get("place", row["rank"])), row["id"], int(row["rating"]), change


def in_the_api(client, month, query):
    address = f"/api/v1/lists/standard/{month}?limit=2&{query}"
    while address:
        page = client.get(address).json()
        for each in page["entries"]:
            yield each["place"], each["player"]["id"], each["rating"], each["change"]
        address = page["next"]


@pytest.fixture(params=[on_the_page, in_the_file, in_the_api])
def rows(request, client):
    """Each row's place, id, rating and change."""
    return lambda month="2004-07", query="": list(request.param(client, month, query))


def test_changes_count_from_the_published_list_before(rows):
    assert rows("2004-01") == [(1, "90", 1800, None), (2, "1", 640, None)]
    assert rows() == [(1, "1", 2150, 1510), (2, "2", 1790, None), (2, "90", 1790, -10), (4, "5", 1200, None)]
    assert rows("2020-03") == [(1, "2", 1850, 60)]


def test_filters_take_the_club_of_the_time_and_the_age_in_its_year(rows):
    Player.objects.filter(national_id="90").update(title="FM")
    north, south = (Club.objects.get(name=name).pk for name in ("North Tower", "South Bank"))
    expected = {
        f"club={north}": [(1, "1"), (2, "2")],
        f"club={south}": [],
        "sex=f": [(1, "1"), (2, "5")],
        "age_class=S50": [(1, "90")],
        "title=FM&sex=m": [(1, "90")],
        "sex=m&inactive=1": [(1, "2"), (1, "90")],
    }
    assert {query: [row[:2] for row in rows(query=query)] for query in expected} == expected


def test_places_go_on_across_the_pages_of_a_filter(rows):
    Player.objects.filter(national_id__in=["2", "5", "90"]).update(title="FM")
    assert [row[:2] for row in rows(query="title=FM")] == [(1, "2"), (1, "90"), (3, "5")]


@pytest.mark.parametrize("hide", [withhold_player, erase_player])
def test_a_hidden_player_has_no_row_and_leaves_no_gap_in_a_filter(rows, hide):
    hide(SYSTEM, player(1))
    hide(SYSTEM, player(90))
    assert [row[:2] for row in rows()] == [(2, "2"), (4, "5")]
    assert [row[:2] for row in rows(query="sex=f")] == [(1, "5")]


def test_a_duplicates_row_is_the_kept_players_unless_both_are_on_the_list(rows):
    merge_players(SYSTEM, player(2), player(90), "One person")
    assert rows("2004-01")[0] == (1, "2", 1800, None)
    assert rows()[1:3] == [(2, "2", 1790, -10), (2, "90", 1790, -10)]
    assert rows("2004-01", "age_class=S50") == []  # The kept player was 29.
    assert rows("2004-01", "sex=m") == [(1, "2", 1800, None)]
    assert rows(query="age_class=S50") == [(1, "90", 1790, -10)]
    undo_merge(SYSTEM, player(90), "Two people")
    assert rows("2004-01")[0] == (1, "90", 1800, None)


def test_two_duplicates_on_one_list_do_not_name_the_kept_player_twice(rows):
    for duplicate in (5, 90):
        merge_players(SYSTEM, player(4), player(duplicate), "One person")
    assert [row[1] for row in rows()] == ["1", "2", "4", "5"]


def test_a_list_that_is_loaded_again_shows_at_once(rows):
    assert rows("2020-03") == [(1, "2", 1850, 60)]
    past_lists.load('2004-07,2,"Birch, Bruno",m,1975,,1700,,\n')
    assert (rows(), rows("2020-03")) == ([(1, "2", 1700, None)], [(1, "2", 1850, 150)])


@pytest.mark.parametrize(
    "address", ["/lists/standard/{}/", "/lists/standard/{}/list.csv", "/api/v1/lists/standard/{}"]
)
def test_only_a_published_list_has_an_address(client, address):
    def status(month):
        return client.get(address.format(month)).status_code

    assert [status(month) for month in ("2004-01", "2004-04", "2004-05")] == [200, 404, 404]
    take_back()
    assert status("2004-01") == 404


def test_a_past_month_has_no_editions_and_no_calculations(client):
    addresses = (
        "/lists/standard/2004-07/1/",
        "/lists/standard/2004-07/1/list.csv",
        "/lists/standard/2004-07/1/titled/",
        "/players/1/standard/2004-07/",
        "/api/v1/lists/standard/2004-07?edition=1",
        "/api/v1/players/1/standard/2004-07",
    )
    assert [client.get(each).status_code for each in addresses] == [404] * len(addresses)
    assert (
        client.get(addresses[-1]).json()["message"]
        == "The 2004-07 list was imported, so it has no calculations."
    )
