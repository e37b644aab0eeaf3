from datetime import date

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from federation.acts import SYSTEM
from tests import cast
from tests.browser.pages import follow, press, row, sign_in
from tournaments.by_hand import acts
from tournaments.review.acts.reports import approve_report


def test_a_six_player_club_championship_is_entered_by_hand(page, live_server, arbiter, clock):
    event = cast.register(arbiter, name="Club Championship", kind="round_robin", rounds=5)
    sign_in(page, live_server, arbiter.email)
    follow(page, "Club Championship")
    follow(page, "Enter the results by hand")
    press(page, "Choose the players")
    for name in ("Aster", "Birch", "Cedar"):
        page.get_by_label(name).check()
    press(page, "Save, and add more")
    for typed, name in (("dahl", "Dahl"), ("Edda Elm", "Elm"), ("6", "Fern")):
        page.get_by_label("Search the whole register").first.fill(typed)
        press(page, "Search")
        page.get_by_label(name).check()
        press(page, "Save, and add more")
    press(page, "Save, and go to the results")
    follow(page, "Enter the grid")

    page.get_by_label("Aster, Alma – Birch, Bruno").focus()
    for result in "=111111110111=0":
        page.keyboard.type(result)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    follow(page, "Check and send")
    assert row(page, "Birch").endswith("1900 5 15 +10.35")  # 15 x (4.5 - 0.36 - 0.76 - 0.85 - 0.92 - 0.92)
    press(page, "Send the report")
    expect(page.get_by_text("The report is sent.")).to_be_visible()

    report = event.reports.get()
    assert set(report.games.values_list("round", "colours_known")) == {(None, False)}
    approve_report(SYSTEM, report)
    clock(date(2025, 3, 5))
    assert cast.ratings(cast.publish(cast.MARCH)[-1])[2] == 1910


@pytest.mark.parametrize("language", ["en", "fa"])
def test_every_field_and_the_button_are_in_view_on_a_phone(page, live_server, arbiter, language):
    report = acts.start_by_hand(arbiter, cast.register(arbiter, kind="round_robin", rounds=5))
    acts.add_players(arbiter, report, [cast.player(key) for key in range(1, 7)])
    sign_in(page, live_server, arbiter.email)
    page.set_viewport_size({"width": 390, "height": 700})
    for sheet in ("grid", "1"):
        address = reverse("events:sheets", args=[report.pk]) + f"{sheet}/"
        page.goto(f"{live_server.url}/language/{language}/?next={address}")
        boxes = [field.bounding_box() for field in page.locator(".typing :is(input, select)").all()]
        assert len(boxes) >= 15
        assert all(box["x"] >= 0 and box["x"] + box["width"] <= 390 for box in boxes)
        expect(page.locator("main .btn-primary")).to_be_in_viewport()
