import json
import re
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from federation.acts import SYSTEM
from players.models import Player
from ratings.corrections.acts.corrections import correct_opening_rating
from ratings.release.replay import apply_corrections
from tests import cast
from tournaments.models import Event, Participant


@pytest.fixture
def get(client, clock, event, arbiter):
    cast.approved(event, arbiter)
    clock(date(2025, 3, 6))
    cast.publish(cast.MARCH)

    def get(path, status=200, **headers):
        response = client.get(path if path.startswith("http") else f"/api/v1/{path}", headers=headers)
        assert response.status_code == status, path
        assert (response["Access-Control-Allow-Origin"], response["X-Robots-Tag"]) == ("*", "noindex")
        assert not response.cookies
        return json.loads(response.content, parse_float=pytest.fail)

    return get


def ids(page):
    return [entry["player"]["id"] for entry in page["entries"]]


def test_a_player_comes_with_their_lists_and_history(get, event):
    club = {"id": event.club_id, "name": "North Tower", "city": ""}
    march = {"month": "2025-03", "edition": 1, "rank": 1, "games": 3, "k": 15, "club": club}
    march |= {"rating": 2001, "change": 1, "imported": False, "club_name": "North Tower"}
    alma = {"id": "1", "fide_id": "9001", "name": "Aster, Alma", "title": None, "sex": "f"}
    alma |= {
        "federation": None,
        "age_class": None,
        "only_in_past_lists": False,
        "ratings": {"standard": march},
        "fide_ratings": {},
    }
    assert get("players/1") == alma
    assert get("players?q=alma astr") == [alma]
    assert get("players/7")["ratings"] == {"standard": None}
    assert [each["month"] for each in get("players/1/standard")] == ["2025-03", "2025-02", "2025-01"]
    assert get("lists")[0]["latest_month"] == "2025-03"


def test_paging_stays_with_its_edition_and_selection(get, event):
    first = get(f"clubs/{event.club_id}/lists/standard/latest?limit=2")
    correct_opening_rating(SYSTEM, cast.standard(), cast.player(3), 2100, "A slip")
    apply_corrections(SYSTEM)
    second = get(first["next"])
    assert (ids(first), ids(second), second["next"]) == (["1", "2"], ["3"], None)
    assert ids(get("lists/standard/latest?sex=f")) == ["3", "1", "5"]
    assert ids(get("lists/standard/2025-03?age_class=U12")) == ["6"]
    assert [each["number"] for each in get("lists/standard") if each["month"] == "2025-03"] == [2, 1]
    assert get("players/3/standard/2025-03?edition=1")["before"] == 1700
    assert get("players/3/standard/2025-03")["before"] == 2100


def test_a_calculation_has_every_line_in_any_language(get):
    month = get("players/1/standard/2025-03")
    [event] = month["events"]
    assert event["lines"][2] == {
        "round": 3,
        "opponent": {"id": "2", "name": "Birch, Bruno"},
        "opponent_rating": 1900,
        "colour": "w",
        "score": "0.5",
        "expected": "0.64",
        "change": "-2.10",
        "left_out": None,
    }
    assert month["change"] == "1.35"
    assert get("players/1/standard/2025-03", accept_language="fa") == month


def test_events_show_their_state_and_approved_games_only(get, event, arbiter):
    names = ("Draft", "Cancelled", "Abroad")
    drafted, cancelled, abroad = (cast.register(arbiter, name=name) for name in names)
    cast.draft(drafted, arbiter)
    Event.objects.filter(pk=cancelled.pk).update(state="cancelled")
    Event.objects.filter(pk=abroad.pk).update(elsewhere=True)
    states = [(each["name"], each["state"]) for each in get("events")["events"]]
    assert states == [("Winter Open", "rated"), ("Draft", "registered")]
    assert get("events?since=2025-02-17") == {"events": [], "next": None}
    assert get(f"events/{drafted.pk}")["reports"] == []
    assert get(f"events/{cancelled.pk}", 404) == get(f"events/{abroad.pk}", 404)
    [report] = get(f"events/{event.pk}")["reports"]
    games = [(each["round"], each["white"], each["black"], each["result"]) for each in report["games"]]
    assert sorted(games) == sorted(cast.GAMES)


def test_lookup_resolves_merged_ids_and_hides_withheld_ones(get):
    Player.objects.filter(national_id="8").update(merged_into=cast.player(1))
    Player.objects.filter(national_id="2").update(withheld=True)

    def found(query):
        return [[player["id"] for player in each["players"]] for each in get(f"lookup?{query}")]

    assert found("ids=003,8,2,99,9001") == [["3"], ["1"], [], [], []]
    assert found("ids=9001,9002,1&by=fide_id") == [["1"], [], []]
    assert get("players/8")["id"] == "1"
    assert len(found("ids=" + "1," * 200)) == 200


def test_nothing_private_appears_anywhere(get, event):
    Player.objects.update(email="private@example.org")
    paths = ["lists/standard/latest?inactive=true", "lists/standard/2025-01?edition=1", "clubs", "events"]
    paths += [f"clubs/{event.club_id}/lists/standard/latest", f"events/{event.pk}", "lookup?ids=1,2,3"]
    paths += ["players?q=birch", "players?q=9002", "players/3", "players/3/standard/2025-03?edition=1"]
    before = json.dumps([get(path) for path in paths])
    assert [each for each in ("Birch, Bruno", '"9002"', '"id": "2"') if each not in before] == []
    Player.objects.filter(national_id="2").update(withheld=True)
    text = json.dumps([get(path) for path in paths])
    assert "Cedar" in text
    assert re.findall(r'Birch|Bruno|"9002"|"id": "2"|@|-11-29|1980-03', text) == []
    for rest in ("", "/standard", "/standard/2025-03", "/standard/2025-03?edition=1"):
        assert get(f"players/2{rest}", 404) == get(f"players/99{rest}", 404)


def test_a_withheld_guest_has_no_name_in_a_calculation(client, clock, event, arbiter):
    cast.approved(event, arbiter).participants.filter(number=2).update(is_guest=True, guest_rating=1900)
    clock(date(2025, 3, 6))
    cast.publish(cast.MARCH)

    def opponent():
        return client.get("/api/v1/players/1/standard/latest").json()["events"][0]["lines"][2]["opponent"]

    assert opponent()["name"] == "Birch, Bruno"
    Player.objects.filter(national_id="2").update(withheld=True)
    assert opponent() == {"id": None, "name": None}


def test_bad_input_gets_an_error_in_json(get, client):
    huge = "9" * 30
    bad = ["lists/standard/2025-13", "lists/a%00/latest", "players/%00", "players?q=%00", "players", "lookup"]
    bad += [f"lists/standard/latest?{name}={huge}" for name in ("after", "limit", "club", "edition", "sex")]
    bad += ["lists/standard/latest?age_class=U9", "lists/standard/latest?title=%00", "lookup?ids=%00"]
    bad += [f"events/{huge}", "events?since=0000-01-01", "events?code=%00", "lookup?ids=" + "1," * 201]
    assert {get(path, 400)["error"] for path in bad} == {"bad_request"}
    missing = ["nowhere", "lists/none", "lists/standard/1000-01", "lists/standard/latest?edition=9"]
    assert {get(path, 404)["error"] for path in missing} == {"not_found"}
    assert client.post("/api/v1/lists").json()["error"] == "method_not_allowed"
    assert client.options("/api/v1/lists")["Access-Control-Allow-Methods"] == "GET, HEAD"


@pytest.mark.parametrize(
    ("path", "status"),
    [("lists", 200), ("players/1", 200), ("openapi.json", 200), ("players/99", 404), ("players", 400)],
)
def test_head_gives_the_status_and_headers_of_get(office, client, path, status):
    head, whole = client.head(f"/api/v1/{path}"), client.get(f"/api/v1/{path}")
    assert (head.status_code, head.content, dict(head.headers)) == (status, b"", dict(whole.headers))


def test_queries_do_not_grow_with_rows(get, event, arbiter):
    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            get(path)
        return len(captured)

    before = queries("events"), queries(f"events/{event.pk}")
    for number in (5, 6):
        cast.register(arbiter, name=f"Open {number}")
        Participant.objects.create(report=event.reports.get(), number=number, player=cast.player(number))
    assert (queries("events"), queries(f"events/{event.pk}")) == before
    assert queries("lists/standard/latest?limit=1") == queries("lists/standard/latest")
    assert queries("lookup?ids=1") == queries("lookup?ids=1,2,3,4")


def test_the_docs_name_every_endpoint_with_no_script_or_other_host(get, client):
    page = client.get("/api/v1/docs").content.decode()
    paths = get("openapi.json")["paths"]
    described = [(method.upper(), path) for path in paths for method in paths[path]]
    assert re.findall("<code>(GET|POST) (.*?)</code>", page) == described
    assert "<code>YYYY-MM</code>, or <code>latest</code>." in page
    assert (
        {"RatingList", "Edition"}
        <= set(re.findall(r'href="#([A-Z]\w+)"', page))
        <= set(re.findall(r'id="(\w+)"', page))
    )
    assert re.findall(r'<script>|style=|(?:src|href)="(?:https?:)?//', page) == []
