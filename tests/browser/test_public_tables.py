"""What a phone shows of the public tables."""

import pytest
from playwright.sync_api import expect

from tests import cast
from tests.browser.test_suggestions import PHONE
from tournaments.models import Game, Report


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_player_of_a_long_event_is_seen_with_all_their_rounds(page, live_server, event, language):
    cast.approved(event)
    Game.objects.bulk_create(
        Game(report=Report.objects.get(), round=number, white=1, black=2, result="1-0")
        for number in range(4, 14)
    )
    page.set_viewport_size(PHONE)
    page.goto(f"{live_server.url}/language/{language}/")
    page.goto(f"{live_server.url}/events/{event.pk}/")
    row = page.get_by_role("row").filter(has_text="Aster")
    row.get_by_role("link", name="Aster").evaluate("name => name.scrollIntoView({block: 'center'})")
    cells = row.get_by_role("cell").all()
    assert len(cells) == 5 + 13
    for cell in cells:
        expect(cell).to_be_in_viewport(ratio=0.99)
    row.get_by_role("link", name="4w").click()
    expect(page.locator("tr:target")).to_contain_text("Dahl")


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_the_name_stays_in_view_at_the_last_column_of_a_wide_list(page, live_server, office):
    page.set_viewport_size(PHONE)
    page.goto(f"{live_server.url}/lists/standard/latest/")
    row = page.get_by_role("row").filter(has_text="Aster")
    row.get_by_role("cell").last.scroll_into_view_if_needed()
    expect(row.get_by_role("link", name="Aster")).to_be_in_viewport(ratio=0.99)
