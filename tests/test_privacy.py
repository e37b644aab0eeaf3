"""Cedar is a child with a birthday, an address and a complaint. The tests look for them everywhere."""

import html
import io
import re
import zipfile
from collections import deque
from datetime import date
from urllib.parse import urljoin, urlsplit

import pytest
from django.apps import apps
from django.test import Client
from django.urls import resolve

from federation.acts import SYSTEM, Refusal
from federation.office import add_list
from players.models import Player
from ratings import corrections
from ratings.complaints.acts import decide
from ratings.editions import find_edition
from ratings.erasure import erase_player, withhold_player
from ratings.merging import merge_players
from ratings.models import Complaint, Scoresheet
from ratings.replay import apply_corrections
from ratings.verify import verify
from tests import cast
from tests.cast import MARCH, player, standard
from tournaments.models import Upload
from tournaments.review import return_report

PRIVATE = ["2012-11-29", "29.11.", "29 November", "2012/11/29", "mum@example.org", "scoresheet is wrong"]
NAMES = ["Cedar", "Carla", "9003", "/players/3/"]
SEEDS = [
    "/",
    "/search/?q=Cedra",
    "/search/?q=3",
    "/complain/standard/2025-03/?player=1",
    "/complain/standard/2025-03/?player=Cedra",
    "/players/3/",
    "/players/3/standard/2025-03/",
    "/players/3/standard/2025-03/1/",
    "/complain/standard/2025-03/?player=3",
    "/requests/standard/erase/?player=3",
    "/lists/standard/2025-03/1/",
    "/lists/standard/2025-03/1/list.csv?inactive=1",
    *(
        f"/api/v1/{path}"
        for path in (
            "lists/standard/latest",
            "lists/standard/2025-03?edition=1",
            "lookup?ids=1,3",
            "players?q=Cedra",
            "players/3",
            "players/1",
            "players/1/standard/2025-03",
        )
    ),
]


@pytest.fixture
def child(event, arbiter, clock):
    Player.objects.filter(national_id="3").update(email="mum@example.org")
    ids = (1, 2, ("Cedar, Carla", 9003, 1700, date(2012, 11, 29), "w"), 4)
    return_report(SYSTEM, cast.submitted(event, arbiter, ids=ids), "Carla Cedar drew.")
    cast.approved(event, arbiter, ids=ids)
    clock(date(2025, 3, 6))
    edition = cast.publish(MARCH)[-1]
    filed = {"email": "mum@example.org", "text": "Carla's scoresheet is wrong", "filed_on": date(2025, 3, 6)}
    complaint = Complaint.objects.create(
        player=player(3), rating_list=standard(), edition=edition, kind="calculation", **filed
    )
    Scoresheet.objects.create(complaint=complaint, suffix="png", data=b"Carla Cedar")
    corrections.correct_opening_rating(SYSTEM, standard(), player(3), 1720, "Carla Cedar's mother rang")
    apply_corrections(SYSTEM)
    return player(3)


def text_of(response):
    data = b"".join(response.streaming_content) if response.streaming else response.content
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as workbook:
            data = b"".join(map(workbook.read, workbook.namelist()))
    return data.decode(errors="replace")


def public_site():
    """What a visitor reaches by links, up to eight addresses of a kind, with the text of each."""
    client, pages, kinds, queue = Client(), {}, [], deque(SEEDS)
    while queue:
        address = queue.popleft()
        path = urlsplit(address).path
        if address in pages or path.startswith(("/static/", "/language/")):
            continue
        match = resolve(path)
        kind = (match.route, match.kwargs.get("format"))
        if kinds.count(kind) == 8 and address not in SEEDS:
            continue
        kinds.append(kind)
        response = client.get(address)
        assert response.status_code < 500, address
        # A page may repeat its own address, which the visitor knew.
        pages[address] = text_of(response).replace(path, "")
        links = re.findall(r'href="([/?][^"#]*)', pages[address])
        queue.extend(urljoin(address, html.unescape(link)) for link in links)
    return pages


def leaks(pages, secrets):
    return [(address, secret) for address, text in pages.items() for secret in secrets if secret in text]


def test_birthdays_addresses_and_complaints_are_never_public(child):
    pages = public_site()
    assert leaks(pages, [*PRIVATE, "mother rang", "drew."]) == []
    # The crawl does reach her, in pages, files and the API alike.
    named = " ".join(address for address, _name in leaks(pages, ["Cedar"]))
    assert all(
        part in named for part in ("/events/", "/clubs/", ".csv", ".xlsx", "/api/", "/search/", "/2025-03/1/")
    )


@pytest.mark.parametrize("act", [withhold_player, erase_player])
def test_a_withheld_or_erased_player_is_nowhere_and_nobody_elses_calculation_breaks(child, act):
    before = cast.ratings(find_edition(standard()))
    act(SYSTEM, child)
    pages = public_site()
    assert leaks(pages, [*PRIVATE, *NAMES]) == []
    assert "Name withheld" in pages["/players/1/standard/2025-03/"]
    assert cast.ratings(find_edition(standard())) == before
    assert verify(standard()) == []


def stored():
    return {
        model.__name__: repr(
            [
                [bytes(v) if isinstance(v, memoryview) else v for v in row]
                for row in model.objects.values_list()
            ]
        )
        for model in apps.get_models()
    }


def test_erasure_leaves_nothing_of_her_in_the_database_but_keeps_the_uploads_hash(child):
    secrets = ["Cedar", "cedar", "Carla", "'9003'", "2012, 11, 29", *PRIVATE]
    holders = {model for model, _secret in leaks(stored(), secrets)}
    assert holders >= {
        "Player",
        "Participant",
        "Upload",
        "Report",
        "Mail",
        "Complaint",
        "Scoresheet",
        "Correction",
    }
    hashes = list(Upload.objects.order_by("pk").values_list("sha256", flat=True))
    erase_player(SYSTEM, child)
    assert leaks(stored(), secrets) == []
    assert list(Upload.objects.order_by("pk").values_list("sha256", "data")) == [
        (each, None) for each in hashes
    ]
    with pytest.raises(Refusal, match="was erased"):
        cast.import_register(SYSTEM, standard(), cast.JANUARY, cast.REGISTER.encode())


@pytest.mark.parametrize(("kind", "erased"), [("withhold", False), ("erase", True)])
def test_a_granted_request_withholds_or_erases(child, officer, kind, erased):
    filed = {"kind": kind, "email": "mum@example.org", "language": "en", "filed_on": date(2025, 3, 6)}
    decide(
        officer, Complaint.objects.create(player=child, rating_list=standard(), **filed), True, "As asked."
    )
    assert (player(3).withheld, player(3).erased) == (True, erased)


def test_merging_with_a_withheld_entry_withholds_both(child):
    withhold_player(SYSTEM, player(7))
    merge_players(SYSTEM, player(7), child, "One girl")
    apply_corrections(SYSTEM)
    assert leaks(public_site(), [*NAMES, "Gorse"]) == []


def test_a_list_that_prints_years_shows_only_its_own_players(child):
    rapid = add_list(SYSTEM, "rapid", "Rapid", "fide-rapid")
    cast.import_register(SYSTEM, rapid, MARCH, b"id,last_name,first_name,rating\n1,Aster,Alma,1900")
    pages = public_site()
    assert "Born in 1980" in pages["/players/1/"]
    assert [address for address, text in pages.items() if re.search(r"\b2012\b", text)] == []
