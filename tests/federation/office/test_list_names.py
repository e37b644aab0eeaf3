import re
from datetime import date
from pathlib import Path

import pytest
from django.urls import reverse
from django.utils import translation

from federation.models import Mail, RatingList, User
from federation.rulebooks.text import Message
from ratings.runtime.schedule import do_what_is_due
from tests import cast
from tests.every_page import every_page
from tests.pages import OpenForm
from tests.test_access import rows  # noqa: F401
from tournaments.models.decisions import stored_values

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    ("name", "language", "shown"),
    [
        ("Rapid", "en", "Rapid"),
        ("Rapid", "de", "Schnellschach"),
        ("Blitz", "it", "Lampo"),
        ("Standard", "fa", "استاندارد"),
        ("Seniors", "de", "Seniors"),
    ],
)
def test_the_usual_names_are_ready(name, language, shown):
    with translation.override(language):
        assert str(RatingList(name=name)) == shown


def test_the_officer_names_a_list_for_pages_but_not_for_the_api(client, officer):
    client.force_login(officer)
    address, german = reverse("list_settings", args=[cast.standard().pk]), {"Accept-Language": "de"}
    OpenForm(client, client.get(address)).send(name_de="Turnierschach")
    assert cast.standard().names == {"de": "Turnierschach"}
    assert "Turnierschach" in client.get("/", headers=german).text
    assert "Turnierschach" not in client.get("/").text
    assert client.get("/api/v1/lists", headers=german).json()[0]["name"] == "Standard"
    OpenForm(client, client.get(address)).send(name_de="")
    assert cast.standard().names == {}


def test_a_new_list_takes_its_names(client, officer):
    client.force_login(officer)
    client.post(reverse("add_list"), {"name": "Youth", "name_it": "Giovani", "code": "y", "rulebook": "fsaa"})
    assert RatingList.objects.get(code="y").names == {"it": "Giovani"}


def test_mail_names_the_list_in_its_recipients_language(officer, clock):
    clock(date(2025, 3, 6))
    cast.publish(cast.MARCH)
    RatingList.objects.update(names={"de": "Turnierschach"})
    User.objects.update(language="de")
    clock(date(2025, 4, 6))
    do_what_is_due()
    assert Mail.objects.filter(to=officer.email, subject__contains="Turnierschach").exists()


def test_an_exception_stores_the_same_name_in_every_language():
    with translation.override("de"):
        assert stored_values(Message("%(list)s", {"list": RatingList(name="Rapid")})) == {"list": "Rapid"}


def test_no_page_shows_the_name_that_is_for_files(rows, officer):  # noqa: F811
    RatingList.objects.update(name="Zyxfile", names={"de": "Turnierschach"})
    pages = {address: page.text for address, page in every_page(rows, officer, "de")}
    assert sum("Turnierschach" in text for text in pages.values()) > 40
    settings = reverse("list_settings", args=[cast.standard().pk])
    assert [address for address, text in pages.items() if "Zyxfile" in text] == [settings]


def test_no_text_is_made_from_the_name_that_is_for_files():
    """This also finds what the pages above do not show, such as mail and errors. Use the list itself."""
    paths = [path for top in ("players", "tournaments", "ratings") for path in (ROOT / top).rglob("*.py")]
    paths += (ROOT / "templates").rglob("*.html")
    use = re.compile(r"rating_list\.name\b")
    assert [path for path in paths if "api" not in path.parts and use.search(path.read_text("utf-8"))] == []
