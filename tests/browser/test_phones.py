"""What a phone of 390 px shows without scrolling sideways."""

import pytest
from django.test import Client
from django.urls import reverse

from federation.models import User
from tests import cast
from tests.browser.pages import follow, sign_in
from tests.test_access import PAGES, rows  # noqa: F401

WIDTH = 390


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": WIDTH, "height": 800})
    return page


def is_in_view(locator):
    box = locator.first.bounding_box()
    return 0 <= box["x"] <= WIDTH - box["width"]


@pytest.mark.parametrize("language", ["de", "fa"])
def test_no_page_is_wider_than_the_screen(phone, live_server, rows, officer, language):  # noqa: F811
    User.objects.filter(pk=officer.pk).update(is_board=True, is_arbiter=True, is_secretary=True)
    sign_in(phone, live_server, officer.email)
    phone.goto(f"{live_server.url}/language/{language}/")
    client, widths = Client(), {}
    client.force_login(officer)
    for name, (_roles, *arguments) in PAGES.items():
        address = reverse(name, args=[rows[argument] for argument in arguments])
        response = client.get(address)
        if response.status_code == 200 and "html" in response["Content-Type"]:
            phone.goto(live_server.url + address)
            widths[address] = phone.evaluate("document.documentElement.scrollWidth")
    assert len(widths) > 80
    assert {address: width for address, width in widths.items() if width > WIDTH} == {}


def test_the_admins_menu_reaches_every_list(phone, live_server, officer):
    sign_in(phone, live_server, officer.email)
    for name in ("Players", "Clubs", "Officials", "Outbox", "Corrections", "Desk"):
        phone.get_by_text("Menu", exact=True).click()
        follow(phone, name)
        assert phone.get_by_role("heading", level=1).inner_text() == name


@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_name_and_the_column_that_matters_are_in_view(phone, live_server, officer, event, language):
    report = cast.submitted(event)
    sign_in(phone, live_server, officer.email)
    phone.goto(f"{live_server.url}/language/{language}/?next=/admin/events/reports/{report.pk}/")
    players, crosstable = (phone.locator("table.data").filter(has_text="Aster").nth(n) for n in (0, 1))
    assert is_in_view(players.get_by_text("Aster, Alma"))
    assert is_in_view(players.locator(".gain, .loss"))
    assert is_in_view(crosstable.get_by_text("Aster, Alma"))
    assert is_in_view(crosstable.get_by_text("2½"))
    for address, state in (("event", ".state"), ("report", ".field-state")):
        phone.goto(f"{live_server.url}/admin/tournaments/{address}/")
        assert is_in_view(phone.get_by_role("link", name="Winter Open"))
        assert is_in_view(phone.locator(state))
