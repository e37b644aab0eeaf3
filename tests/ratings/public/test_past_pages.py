"""Past lists on the list's page and the player's."""

import re
from datetime import date
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from federation.acts import SYSTEM
from federation.background.plans import plan_and_store
from federation.files.zips import file_of
from federation.office.acts import add_list
from federation.rulebooks.months import add_months, label
from players.importing.questions import Answers
from players.standings import standings_on
from ratings.corrections.acts.merging import merge_players
from ratings.history.loading import plan_history
from tests import cast
from tests.cast import JANUARY, player
from tests.ratings.lists import past_lists

pytestmark = pytest.mark.usefixtures("loaded")


@pytest.fixture
def loaded(office):
    past_lists.load_all()


def words(response):
    assert response.status_code == 200
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def twenty_years():
    months = (label(add_months(date(2005, 1, 1), n)) for n in range(240))
    past_lists.load(
        "".join(f'{each},1,"Aster, Alma",f,1980,,{1500 + n},,\n' for n, each in enumerate(months))
    )


@pytest.mark.parametrize("rulebook", ["fsaa", "fide-2014"])
def test_the_list_is_marked_calls_nobody_new_and_has_no_dead_link(client):
    response = client.get("/lists/standard/2004-07/")
    page = words(response)
    assert "Standard, July 2004 Imported list." in page
    assert "Changes are counted from the list of January 2004." in page
    assert "1 Aster, Alma NORTH TOWER 2150 9 games +1510 9" in page
    assert "2 Birch, Bruno North Tower 1790 4 games 4" in page
    assert re.findall(r"\bnew\b|None|inactive|Official ranking|Make a complaint", page) == []
    links = set(re.findall(r'href="(/(?:lists|players)/[^"]+)"', response.text))
    assert "/lists/standard/2004-07/list.csv" in links
    assert {client.get(link).status_code for link in links} == {200}
    assert "Imported list" not in words(client.get("/lists/standard/latest/"))


def test_the_month_chooser_has_the_published_months_and_keeps_the_filter(client):
    page = client.get("/lists/standard/latest/?sex=f").text
    months = re.findall(r'href="/lists/standard/(\d{4}-\d\d)/\?sex=f"[^>]*>(\w+)', page)
    assert months == [
        ("2025-01", "January"),
        ("2020-03", "March"),
        ("2004-01", "January"),
        ("2004-07", "July"),
    ]


def test_of_many_years_only_the_shown_one_is_open(client):
    def open_years():
        return re.findall(r"<details open>\s*<summary>(\d+)", client.get("/lists/standard/2020-03/").text)

    assert open_years() == ["2025", "2020", "2004"]
    twenty_years()
    assert open_years() == ["2020"]


def test_a_players_graph_table_and_peak_begin_with_their_history(client):
    response = client.get("/players/1/")
    page = words(response)
    assert "Peak 2150 July 2004" in page
    assert standings_on(cast.standard(), JANUARY)[player(1).pk].peak == 2000
    assert (
        "January 2025 2000 1 Imported from the old system July 2004 2150 +1510 9 1 January 2004 640 2" in page
    )
    assert "own lists begin at the dashed line, in January 2025" in page
    # 253 months. She was not on the list of March 2020.
    assert re.findall(r'<path d="(M[^"]+)"/></svg>\s*<circle', response.text) == [
        "M0.20 93.00L2.57 17.50M99.80 25.00"
    ]
    assert '<line class="divider" x1="99.80%"' in response.text
    assert "2345" not in page
    assert "/players/1/standard/2004" not in response.text


def test_a_player_without_history_has_no_mark_of_it(client, clock):
    clock(date(2025, 3, 6))
    cast.publish(cast.MARCH)
    response = client.get("/players/4/")
    assert ("<figure" in response.text, "mported" in response.text) == (True, False)


def test_a_member_who_had_a_rating_is_not_said_to_have_none_yet(client):
    past_lists.load('2021-01,8,"Hazel, Hugo",m,,,900,,\n')
    assert "No rating at present 0 of 5 games" in words(client.get("/players/8/"))


def test_somebody_who_is_only_in_past_lists_has_a_page_that_says_so(client):
    page = words(client.get("/players/90/"))
    assert "Quince, Quirin Id 90 Not a member." in page
    assert "Last rating, July 2004 1790 Peak 1800 January 2004" in page
    assert "Show as a table" in page
    assert "Request to erase personal data" in page
    assert re.findall("first rating|next list|dashed line|adopt", page) == []
    assert "Not a member" not in words(client.get("/players/1/"))


def test_a_kept_player_has_the_duplicates_past_but_their_own_rating_first(client):
    merge_players(SYSTEM, player(5), player(90), "One person")
    page = words(client.get("/players/5/"))
    assert "Imported from the old system July 2004 1200 −600 4 January 2004 1800 1" in page
    assert "Peak 1800 January 2004" in page


def test_each_list_has_its_own_past(client):
    rapid = add_list(SYSTEM, "rapid", "Rapid", "fide-rapid")
    cast.import_register(SYSTEM, rapid, JANUARY, b"id,last_name,first_name,rating\n2,Birch,Bruno,1900")
    rapid.refresh_from_db()
    files = [file_of("2002-01.csv", b"id,rating\n1,1111\n")]
    plan_and_store(lambda: plan_history(SYSTEM, rapid, files, Answers()).store)
    careers = client.get("/players/1/").context["careers"]
    assert [(each.months[-1].entry.rating, each.months[-1].entry.change) for each in careers] == [
        (640, None),
        (1111, None),
    ]


def test_twenty_years_need_no_more_queries_and_show_twelve_rows_at_first(client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for address in ("/players/1/", "/api/v1/players/1/standard", "/lists/standard/2004-07/"):
                assert client.get(address).status_code == 200
        return len(made)

    few = queries()
    twenty_years()
    assert queries() == few
    first, later = client.get("/players/1/").text.partition("<h3>Month by month")[2].split("<details>")
    assert [len(re.findall(r'<td class="num"><b>', each)) for each in (first, later)] == [12, 231]
