"""Places in a filtered list and the half year's change are the same on the page, in files and in the API."""

import csv
import io
from datetime import date

import pytest

from federation.acts import SYSTEM
from federation.office.acts import found_office
from players.models import Player
from ratings.importing.acts.opening import import_register
from ratings.lists.leaders import find_leaders
from ratings.models import Edition, Entry
from tests import cast
from tests.ratings.pages import rows

LATEST = "/lists/standard/latest/"
# Girls have the even ids. Three of them share a rating, with boys between them.
RATINGS = [2000, 1900, 1800, 1700, 1700, 1700, 1700, 1700, 1600, 1500, 1400, 1300]
RANKS, PLACES = [2, 4, 4, 4, 10, 12], [1, 2, 2, 2, 5, 6]
GIRLS = "sex=f&age_class=U14"


@pytest.fixture
def girls(db, clock):
    found_office("Valley Chess Federation", [("standard", "fsaa")], "Europe/Rome")
    lines = [
        f"{n},Child,No{'abcdefghijklm'[n]},{'fm'[n % 2]},2013,{each}" for n, each in enumerate(RATINGS, 1)
    ]
    register = "\n".join(["id,last_name,first_name,sex,birth_year,rating", *lines])
    import_register(SYSTEM, cast.standard(), cast.JANUARY, register.encode())


def in_file(client, query):
    return list(csv.DictReader(io.StringIO(client.get(f"{LATEST}list.csv?{query}").getvalue().decode())))


def in_api(client, query):
    entries, address = [], f"/api/v1/lists/standard/latest?{query}"
    while address:
        page = client.get(address).json()
        entries, address = entries + page["entries"], page["next"]
    return entries


def on_pages(client, query, direction="after", start=0):
    found = []
    while start is not False:
        context = client.get(f"{LATEST}?{query}&{direction}={start}").context
        page = [row["place"] for row in context["rows"]]
        found, start = found + page if direction == "after" else page + found, context[direction]
    return found


@pytest.mark.parametrize("leaders", [0, 5])
@pytest.mark.parametrize("size", [1, 2, 3, 50])
def test_ties_share_a_place_wherever_a_page_ends(girls, client, monkeypatch, size, leaders):
    monkeypatch.setattr("ratings.public.views.lists.ROWS_PER_PAGE", size)
    if leaders:
        monkeypatch.setattr("ratings.lists.leaders.LARGE_EDITION_ENTRIES", 0)
        monkeypatch.setattr("ratings.lists.leaders.POSITIONS_PER_AGE_CLASS", leaders)
        monkeypatch.setattr("ratings.lists.selection.POSITIONS_PER_QUERY", 2)
        find_leaders()
    assert on_pages(client, GIRLS) == on_pages(client, GIRLS, "before", 13) == PLACES
    entries = in_api(client, f"{GIRLS}&limit={size}")
    assert [(each["rank"], each["place"]) for each in entries] == list(zip(RANKS, PLACES, strict=True))


def test_the_page_gives_the_place_and_then_the_rank(girls, client):
    assert [row.split(" Child")[0] for row in rows(client.get(f"{LATEST}?{GIRLS}"))[:2]] == ["1 (2)", "2 (4)"]


def test_a_filtered_file_ends_with_the_place_and_the_whole_list_has_none(girls, client, monkeypatch):
    monkeypatch.setattr("ratings.exports.rows.BATCH", 2)
    whole, filtered = in_file(client, ""), in_file(client, GIRLS)
    assert list(filtered[0]) == [*whole[0], "place"]
    assert [int(line.pop("place")) for line in filtered] == PLACES
    assert filtered == whole[1::2]


def test_withheld_players_leave_no_gap_and_inactive_ones_have_no_place(girls, client):
    Player.objects.filter(national_id="2").update(withheld=True)
    Entry.objects.filter(position=12).update(rank=None)
    Edition.objects.update(ranked=11)
    query, expected = f"{GIRLS}&inactive=1", [1, 1, 1, 4, None]
    assert on_pages(client, query) == expected
    assert [each["place"] for each in in_api(client, f"{query}&limit=1")] == expected
    assert [line["place"] for line in in_file(client, query)] == ["1", "1", "1", "4", ""]
    assert [each["place"] for each in in_api(client, "")[:2]] == [1, 3]


def test_only_a_half_yearly_ranking_has_the_half_years_change(event, client, clock):
    cast.approved(event)
    clock(date(2025, 6, 6))
    cast.publish(date(2025, 6, 1))
    june = list(in_file(client, "")[0])
    assert {each["half_year_change"] for each in in_api(client, "")} == {None}

    clock(date(2025, 7, 6))
    cast.publish(date(2025, 7, 1))
    Entry.objects.filter(edition__period__month=cast.JANUARY, player=cast.player(6)).delete()
    changes = {"1": 1, "2": 0, "3": -16, "4": 12, "5": 0, "6": None}
    assert {each["player"]["id"]: each["half_year_change"] for each in in_api(client, "")} == changes
    lines = in_file(client, "")
    assert list(lines[0]) == [*june, "half_year_change"]
    assert [line["half_year_change"] for line in lines] == ["1", "0", "-16", "12", "0", ""]
    assert list(in_file(client, "sex=f")[0]) == [*june, "place", "half_year_change"]
