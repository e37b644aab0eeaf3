"""The public pages of players and events."""

import re
from datetime import date
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.models import Player
from tests import cast
from tests.cast import APRIL, MARCH
from tournaments.models import Event, Report

ADULTS = {"ids": (1, 2, 4, 5)}


def on_day(name, day):
    return cast.register(name=name, first_day=day, last_day=day)


@pytest.fixture
def read(client):
    def words(address):
        response = client.get(address)
        assert response.status_code == 200
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())

    return words


@pytest.fixture
def rated(event, clock):
    cast.approved(event)
    clock(date(2025, 3, 2))
    cast.publish(MARCH)
    return event


def test_a_player_has_their_rating_colours_and_opponents(rated, read):
    page = read("/players/1/")
    assert "March 2025 In force from 5 March 2025. 2001 +1 Active Rank 1 K 15 Peak 2001 March 2025" in page
    assert "White 1 1 0 1½ /2 Black 1 0 0 1 /1" in page
    assert "Birch, Bruno 0 1 0 ½ /1 Cedar, Carla 1 0 0 1 /1 Dahl, Dario 1 0 0 1 /1" in page
    assert "1980" not in page
    assert "North Tower U14 Id 3" in read("/players/3/")


def test_the_most_met_opponents_come_first_and_a_link_shows_all(rated, client, monkeypatch):
    monkeypatch.setattr("ratings.public.views.players.OPPONENTS_SHOWN", 1)
    for query, opponents, has_link in (("", ["2"], True), ("?opponents=all", ["2", "3", "4"], False)):
        page = client.get(f"/players/1/{query}").text
        assert re.findall(r"/players/1/against/(\d)/", page) == opponents
        assert ('href="?opponents=all#opponents"' in page) == has_link


def test_every_game_is_explained_and_the_month_rounded(rated, read):
    page = read("/players/1/standard/2025-03/")
    assert "2 Cedar, Carla 1700 Won with Black. The expected score was 0.85. 15 × (1 − 0.85) +2.25" in page
    assert "All events, before rounding +1.35 Rounded once, to a whole number +1" in page


def test_any_pair_has_a_page(rated, read):
    page = read("/players/3/against/1/")
    assert "Cedar, Carla 0 Aster, Alma 1" in page
    assert "Winter Open Lost with White. Standard, March 2025 0" in page
    assert "No released list has a game between these two." in read("/players/1/against/5/")


def test_the_expected_rating_counts_approved_reports_alone_and_comes_true(event, read, clock):
    cast.approved(event)
    cast.approved(on_day("Second Open", date(2025, 2, 17)))
    cast.submitted(on_day("Third Open", date(2025, 2, 18)))
    cast.draft(on_day("Fourth Open", date(2025, 2, 19)))
    page = read("/players/1/")
    assert "Official rating, January 2025 2000" in page
    assert "Expected for March 2025 Not official ≈ 2003 +3" in page  # 2 x 1.35, rounded once
    assert "Winter Open Second Open Still waiting for the rating officer, and not counted here: Third" in page
    assert "Fourth" not in page
    clock(date(2025, 3, 2))
    assert cast.ratings(cast.publish(MARCH)[-1])[1] == 2003


def test_a_newcomer_sees_what_a_first_rating_still_needs(event, read, clock):
    cast.approved(event, ids=(1, 2, 3, 7))
    page = read("/players/7/")
    assert "No rating yet 0 of 5 games towards a first rating. At least half a point is still needed." in page
    assert "Not official 3 of 5 games towards a first rating. Based on" in page
    clock(date(2025, 3, 2))
    cast.publish(MARCH)
    assert "No rating yet 3 of 5 games towards a first rating. The next list" in read("/players/7/")


def test_an_event_shows_the_state_of_its_report(event, read, clock):
    address = f"/events/{event.pk}/"
    assert "not been reported yet. They are due by 26 February 2025." in read(address)
    report = cast.draft(event)
    assert "with the arbiter, who has not sent them yet" in read(address)
    for state, words in {
        "submitted": "The report is waiting for the rating officer.",
        "returned": "The report was returned to the arbiter for correction.",
        "refused": "The report was refused.",
        "withdrawn": "The report was withdrawn.",
    }.items():
        Report.objects.filter(pk=report.pk).update(state=state, note="A private note")
        page = read(address)
        assert words in page
        assert "private" not in page
        assert "Aster" not in page


def test_a_crosstable_has_expected_then_released_changes(event, read, clock):
    cast.approved(event).participants.update(name="As the file has it")
    row = "1 Aster, Alma 2000 · performance 2006 1 2½ +1.35 4w 1 3b 1 2w ½"  # 1733 + dp(0.83)
    page = read(f"/events/{event.pk}/")
    assert "Approved for the list of March 2025." in page
    assert f"Expected change Rd. 1 Rd. 2 Rd. 3 {row}" in page
    assert "As the file" not in page
    clock(date(2025, 3, 2))
    cast.publish(MARCH)
    page = read(f"/events/{event.pk}/")
    assert "Rated in the list of March 2025." in page
    assert f"Place Name No. Points Change Rd. 1 Rd. 2 Rd. 3 {row}" in page


def test_an_event_elsewhere_is_public_only_once_approved(event, client, read):
    report = cast.submitted(event)
    Event.objects.update(elsewhere=True)
    assert client.get(f"/events/{event.pk}/").status_code == 404
    assert "Winter Open" not in read("/players/1/")
    Report.objects.filter(pk=report.pk).update(state="approved")
    assert "Played elsewhere" in read(f"/events/{event.pk}/")


def test_a_withheld_opponent_has_no_name_and_no_page(rated, client, read):
    calculation = "/players/1/standard/2025-03/"
    others = ("/players/1/", calculation, f"{calculation}1/", f"/events/{rated.pk}/")
    own = ("3", "3/standard/2025-03", "3/standard/2025-03/1", "3/against/1", "1/against/3")
    for address in ("/players/1/", f"/events/{rated.pk}/", *(f"/players/{page}/" for page in own)):
        assert "Cedar, Carla" in read(address)

    Player.objects.filter(national_id="3").update(withheld=True)
    for address in others:
        response = client.get(address)
        assert (response.status_code, re.findall("Cedar|/players/3/|against/3/", response.text)) == (200, [])
    assert "Name withheld 1700 Won with Black." in read(calculation)
    assert "4 Name withheld 1700 3 ½ –" in read(f"/events/{rated.pk}/")
    for page in own:
        assert client.get(f"/players/{page}/").status_code == 404


def test_pages_of_minors_are_kept_from_search_engines(rated, client):
    def noindex(address):
        response = client.get(address)
        assert response.status_code == 200
        in_page = '<meta name="robots" content="noindex">' in response.text
        assert in_page == (response.headers.get("X-Robots-Tag") == "noindex")
        return in_page

    adults = cast.approved(on_day("Veterans", date(2025, 3, 1)), **ADULTS).event
    pages = ("1", "1/against/2", "3", "8", "1/against/3", "3/standard/2025-03")
    assert [noindex(f"/players/{page}/") for page in pages] == [False, False, True, True, True, True]
    assert [noindex(f"/events/{each.pk}/") for each in (adults, rated)] == [False, True]


def test_query_counts_do_not_grow_with_rows(office, client, clock):
    def queries(*addresses):
        counts = []
        for address in addresses:
            with CaptureQueriesContext(connection) as made:
                assert client.get(address).status_code == 200
            counts.append(len(made))
        return counts

    def play(name, day, **file):
        return cast.approved(on_day(name, day), **file).event

    small = play(
        "Small",
        date(2025, 2, 14),
        ids=(1, 2, 3),
        games=[(1, 1, 2, "1-0"), (2, 2, 3, "1-0"), (3, 3, 1, "1-0")],
    )
    clock(date(2025, 3, 20))
    cast.publish(MARCH)
    large = play("Large", date(2025, 3, 14))
    pages = ("/players/1/", "/players/1/against/2/")
    few = queries(*pages, "/players/1/standard/2025-03/", f"/events/{small.pk}/")
    play("Second", date(2025, 3, 15), **ADULTS)
    play("Third", date(2025, 3, 16))
    clock(date(2025, 4, 20))
    cast.publish(APRIL)
    for day in (14, 15, 16):
        play(f"April {day}", date(2025, 4, day))
    assert queries(*pages, "/players/1/standard/2025-04/", f"/events/{large.pk}/") == few
