import re
from datetime import date
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from federation.acts import SYSTEM
from federation.models import Mail
from players.models import Club, Player
from ratings.corrections.acts.corrections import correct_opening_rating
from ratings.models import Edition
from ratings.public.views import lists
from ratings.release.replay import apply_corrections
from ratings.release.storing import entry_rows
from tests import cast
from tests.ratings.pages import form_errors, rows
from tournaments.models import Event

LATEST, JULY = "/lists/standard/latest/", date(2025, 7, 1)


def surnames(response):
    return [re.search(r"(\w+),", row)[1] for row in rows(response)]


def north():
    return Club.objects.get(name="North Tower").pk


@pytest.fixture
def march(event, arbiter, clock):
    cast.approved(event, arbiter)
    clock(date(2025, 3, 6))
    return cast.publish(cast.MARCH)[-1]


def test_a_list_shows_ranks_clubs_and_age_classes(office, client):
    assert rows(client.get(LATEST))[:3] == [
        "1 Aster, Alma North Tower 2000 0",
        "2 Birch, Bruno North Tower S50 1900 0",
        "3 Cedar, Carla North Tower U14 1700 0",
    ]


def test_filters_narrow_the_list_and_its_files(office, client):
    response = client.get(LATEST, {"club": north(), "sex": "f"})
    assert surnames(response) == ["Aster", "Cedar"]
    for kind in ("csv", "xlsx", "pdf", "swiss-manager", "vega", "fide"):
        address = reverse("list_file", args=["standard", cast.JANUARY, 1, kind])
        assert f'href="{address}?club={north()}&amp;sex=f"' in response.text
    assert surnames(client.get(LATEST, {"age_class": "U12"})) == ["Fern"]
    assert "Nobody on this list fits" in client.get(LATEST, {"title": "GM"}).text
    refused = client.get(LATEST, {"club": "x"})
    assert (refused.status_code, list(form_errors(refused))) == (400, ["club"])


def test_the_next_and_previous_links_keep_the_filter(office, client, monkeypatch):
    monkeypatch.setattr(lists, "ROWS_PER_PAGE", 2)

    def follow(response, rel):
        return client.get(LATEST + unescape(re.search(f'rel="{rel}" href="(.*?)"', response.text)[1]))

    assert surnames(follow(client.get(LATEST), "next")) == ["Cedar", "Dahl"]
    last = follow(client.get(LATEST, {"sex": "f"}), "next")
    assert (surnames(last), last.context["after"]) == (["Elm"], False)
    assert surnames(follow(last, "prev")) == ["Aster", "Cedar"]


def test_an_edition_stores_its_gains_by_size_and_its_first_ratings():
    changes = [(5, 3), (None, 6), (-9, 2), (30, 4), (None, 0), (0, 1)]
    table = [(n, n, n, 1500, change, games, 20) for n, (change, games) in enumerate(changes, 1)]
    edition = Edition()
    assert len(list(entry_rows(edition, table, {}))) == edition.ranked == edition.listed == 6
    assert (edition.gains, edition.newcomers) == ([4, 1], [2])


def test_home_shows_the_gains_events_and_next_date(march, event, client):
    context = client.get("/").context
    gains = [(entry.player.last_name, entry.change) for entry in context["fronts"][0].gains]
    assert gains == [("Dahl", 12), ("Aster", 1)]
    assert (list(context["recent"]), list(context["coming"])) == ([event], [])
    assert context["next_day"] == date(2025, 4, 5)


def test_search_finds_players_clubs_and_events(event, client):
    assert rows(client.get("/search/?q=alma+astre")) == ["Aster, Alma 1 · North Tower 2000"]
    assert [club.name for club in client.get("/search/?q=tower+nor").context["clubs"]] == ["North Tower"]
    assert list(client.get("/search/?q=winter").context["events"]) == [event]


def test_a_club_has_its_members_and_their_mean_rating(office, client):
    response = client.get(f"/clubs/{north()}/")
    assert rows(response) == [
        "Aster, Alma 1 2000",
        "Birch, Bruno 2 1900",
        "Cedar, Carla 3 1700",
        "Gorse, Greta 7 –",
    ]
    assert response.context["means"] == [(cast.standard(), 1867)]
    assert [size for _, size in client.get("/clubs/").context["rows"]] == [4, 4]


def test_withheld_players_are_on_no_page_and_rows_cost_no_queries(march, client):
    pages = ["/", LATEST, LATEST + "?sex=f", f"/clubs/{north()}/", "/search/?q=cedar"]

    def visit():
        with CaptureQueriesContext(connection) as queries:
            responses = [client.get(page) for page in pages[:-1]]
        responses.append(client.get(pages[-1]))
        assert [response.status_code for response in responses] == [200] * 5
        return ["Cedar" in response.text for response in responses], len(queries)

    found, queries = visit()
    assert found == [True] * 5
    Player.objects.exclude(national_id="1").update(withheld=True)
    assert visit() == ([False] * 5, queries)


@pytest.mark.parametrize("hidden", [{"state": "cancelled"}, {"elsewhere": True}])
def test_the_calendar_has_only_the_months_registered_events(event, client, hidden):
    def shown():
        return [
            list(client.get(page).context[key]) for page, key in (("/", "recent"), ("/calendar/", "page"))
        ]

    assert shown() == [[event], [event]]
    assert "No event is registered" in client.get("/calendar/2025-03/").text
    Event.objects.update(**hidden)
    assert shown() == [[], []]
    assert [page for page in ("/", "/calendar/") if "Winter Open" in client.get(page).text] == []


@pytest.mark.parametrize(("day", "sent"), [(date(2025, 7, 6), True), (date(2025, 10, 6), False)])
def test_a_new_ranking_is_mailed_to_the_clubs(secretary, clock, day, sent):
    Club.objects.filter(name="South Bank").update(email="south@example.org")
    clock(day)
    cast.publish(JULY)
    mails = Mail.objects.filter(subject__contains="official ranking")
    assert sorted(mail.to for mail in mails) == [secretary.email, "south@example.org"] * sent


def test_the_half_years_change_follows_a_revision(march, client, clock):
    clock(date(2025, 7, 6))
    first = cast.ratings(cast.publish(JULY)[-1])[1]
    correct_opening_rating(SYSTEM, cast.standard(), cast.player(1), 2100, "A slip")
    revised = cast.ratings(list(apply_corrections(SYSTEM))[-1])[1]
    assert client.get("/lists/standard/2025-07/1/").context["rows"][0]["half_year"] == first - 2000
    assert client.get(LATEST).context["rows"][0]["half_year"] == revised - 2100
    assert "Official ranking of 1 July 2025" in client.get(LATEST).text
    june = client.get("/lists/standard/2025-06/").text
    assert "<h1>Standard, June 2025</h1>" in june
    assert "Official ranking" not in june


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_fide_lists_have_their_columns_and_the_titled_without_a_rating(office, client, clock):
    Player.objects.filter(national_id__in="178").update(title="FM", federation="ITA")
    Player.objects.filter(national_id="8").update(withheld=True)
    cast.publish(cast.FEBRUARY)
    assert rows(client.get(LATEST))[0] == "1 FM Aster, Alma North Tower 2000 0 1 ITA 1980 female 20"
    assert rows(client.get(LATEST + "titled/")) == ["FM Gorse, Greta 7 ITA 2015"]
    assert rows(client.get("/lists/standard/2025-01/1/titled/")) == []


def test_with_many_clubs_the_filter_takes_a_typed_name(office, client, monkeypatch):
    monkeypatch.setattr("ratings.lists.forms.MOST_CLUBS_OFFERED", 1)
    for typed in (north(), "north tower", " Tower "):
        response = client.get(LATEST, {"club": typed, "sex": "f"})
        assert surnames(response) == ["Aster", "Cedar"]
        assert 'name="club" value="North Tower"' in response.text
        assert response.context["chosen"] == f"?club={north()}&sex=f"
    assert "No club has this name" in client.get(LATEST, {"club": "West"}).text
    assert "Several clubs fit, such as North Tower, " in client.get(LATEST, {"club": "o"}).text


@pytest.mark.parametrize("rare", [1, 1000])
def test_a_filter_finds_the_same_players_whether_its_value_is_rare_or_common(
    office, client, monkeypatch, rare
):
    monkeypatch.setattr("ratings.lists.selection.MOST_PLAYERS_BY_KEY", rare)
    Player.objects.filter(national_id__in="23").update(title="NM")
    assert surnames(client.get(LATEST, {"title": "NM"})) == ["Birch", "Cedar"]
    assert surnames(client.get(LATEST, {"title": "NM", "age_class": "U14"})) == ["Cedar"]


def test_a_change_links_to_its_calculation(march, client):
    entry = march.entries.filter(change__gt=0).first()
    address = reverse("calculation", args=[entry.player.national_id, "standard", cast.MARCH])
    assert f'href="{address}"><span dir="ltr" class="gain">+{entry.change}<' in client.get(LATEST).text
