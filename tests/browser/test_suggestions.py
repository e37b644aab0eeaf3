"""Suggestions while one types: by keyboard, by touch, and the same forms without JavaScript."""

from datetime import date

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from federation.acts import SYSTEM
from players.register.acts.players import change_player
from tests import cast
from tests.browser.pages import follow, press, sign_in
from tests.browser.test_every_page import OPTIONS
from tournaments.by_hand.acts import start_by_hand

PHONE = {"width": 390, "height": 800}


def choose(page, field, typed, name):
    field.press_sequentially(typed)
    page.get_by_role("listbox").get_by_role("option", name=name).click()


def open_search(page, live_server):
    page.goto(f"{live_server.url}/search/")
    expect(page.get_by_role("combobox")).to_be_focused()  # Autofocus may come after the page has loaded.


def test_the_search_is_a_combobox_for_the_keyboard(page, live_server, office):
    change_player(SYSTEM, cast.player(2), last_name="Astor <b>")
    open_search(page, live_server)
    field, options = page.get_by_role("combobox"), page.get_by_role("option")
    page.keyboard.type("ast")
    expect(options).to_have_text(["Aster, Alma id 1 · North Tower", "Astor <b>, Bruno id 2 · North Tower"])
    expect(page.get_by_role("status")).to_have_text("2 suggestions")
    for key, index in (("ArrowUp", 1), ("ArrowDown", 0), ("ArrowDown", 1)):
        page.keyboard.press(key)
        expect(field).to_have_attribute("aria-activedescendant", options.nth(index).get_attribute("id"))
        expect(page.get_by_role("option", selected=True)).to_have_text(options.nth(index).text_content())
    assert [each["id"] for each in Axe().run(page, options=OPTIONS).response["violations"]] == []

    page.keyboard.press("Escape")
    expect(field).to_have_attribute("aria-expanded", "false")
    expect(field).to_have_value("ast")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{live_server.url}/players/1/")


def test_enter_with_nothing_chosen_searches_as_before(page, live_server, office):
    open_search(page, live_server)
    page.keyboard.type("ast")
    expect(page.get_by_role("option")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{live_server.url}/search/?q=ast")


def test_what_was_typed_before_the_script_came_gets_suggestions(page, live_server, office):
    held = []
    page.route("**/suggest*.js", lambda route: held.append(route))
    with page.expect_request("**/suggest*.js"):
        page.goto(f"{live_server.url}/search/", wait_until="commit")
    page.get_by_role("searchbox").press_sequentially("ast")
    held[0].continue_()
    expect(page.get_by_role("option")).to_have_count(1)


def test_a_late_answer_is_dropped_and_the_newest_text_is_asked_for(page, live_server, office):
    open_search(page, live_server)
    held = []
    page.route("**/suggestions/?q=ast", lambda route: held.append(route))
    with page.expect_request("**/suggestions/?q=ast"):
        page.keyboard.type("ast")
    page.get_by_role("combobox").fill("birch")
    page.wait_for_timeout(400)  # past the script's pause
    expect(page.get_by_role("option")).to_have_count(0)
    held[0].continue_()
    expect(page.get_by_role("option")).to_have_text(["Birch, Bruno id 2 · North Tower"])


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_narrow_id_field_fills_in_the_surname_and_its_list_fits_a_phone(
    page, live_server, office, language
):
    page.set_viewport_size(PHONE)
    page.goto(f"{live_server.url}/language/{language}/")
    page.goto(live_server.url + reverse("announce"))
    page.locator("[name=id_0]").press_sequentially("carla")
    option = page.get_by_role("option", name="Cedar")
    box = option.bounding_box()
    assert 0 <= box["x"] < box["x"] + 300 < box["x"] + box["width"] <= PHONE["width"]
    option.click()
    expect(page.locator("[name=id_0]")).to_have_value("3")
    expect(page.locator("[name=surname_0]")).to_have_value("Cedar")


def test_an_arbiter_picks_players_by_hand_and_says_who_is_who(page, live_server, arbiter, event):
    report = start_by_hand(arbiter, event)
    sign_in(page, live_server, arbiter.email)
    page.goto(live_server.url + reverse("events:seats", args=[report.pk]))
    page.get_by_label("Aster").check()
    choose(page, page.get_by_role("combobox"), "dah", "Dahl")
    expect(page.get_by_role("checkbox", name="Dahl")).to_be_checked()
    press(page, "Save, and add more")
    assert sorted(report.participants.values_list("player__national_id", flat=True)) == ["1", "4"]

    page.goto(live_server.url + reverse("events:identify", args=[report.pk]) + "?number=2")
    choose(page, page.get_by_role("combobox", name="Member's id"), "edda", "Elm")
    expect(page.get_by_role("status").filter(has_text="Elm, Edda")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page).to_have_url(live_server.url + reverse("events:report", args=[report.pk]))
    assert report.participants.get(number=2).player == cast.player(5)


def test_a_complaint_and_the_admins_search_go_on_with_the_chosen_player(page, live_server, officer):
    page.goto(live_server.url + reverse("complain", args=["standard", cast.JANUARY]))
    choose(page, page.get_by_role("combobox"), "bruno", "Birch")
    page.wait_for_url("**?player=2")
    sign_in(page, live_server, officer.email)
    page.goto(live_server.url + reverse("admin:players_player_changelist"))
    choose(page, page.get_by_role("combobox"), "bruno", "Birch")
    page.wait_for_url("**?q=2")


def test_head_to_head_is_reached_with_and_without_javascript(page, live_server, event, clock):
    cast.approved(event)
    clock(date(2025, 3, 6))
    cast.publish(cast.MARCH)
    page.goto(f"{live_server.url}/players/1/")
    choose(page, page.get_by_role("combobox"), "edda", "Elm")
    expect(page).to_have_url(f"{live_server.url}/players/1/against/5/")

    plain = page.context.browser.new_context(java_script_enabled=False, locale="en-GB").new_page()
    plain.goto(f"{live_server.url}/players/1/")
    plain.get_by_label("Compare with another player").fill("edda")
    press(plain, "Compare")
    follow(plain, "Elm, Edda")
    expect(plain).to_have_url(f"{live_server.url}/players/1/against/5/")


def test_an_entry_list_gains_a_line_for_each_chosen_member(page, live_server, arbiter, event):
    sign_in(page, live_server, arbiter.email)
    page.goto(live_server.url + reverse("events:entry_list", args=[event.pk]))
    page.get_by_label("Players, one to a line").fill("Rossi, Mario 1840\n")
    box = page.get_by_role("combobox", name="Find a member to add")
    box.press("Enter")
    choose(page, box, "edda", "Elm")
    choose(page, box, "bruno", "Birch")
    page.locator("form.office-form .btn-primary").click()
    page.wait_for_url(live_server.url + reverse("events:event", args=[event.pk]))
    assert [each.player for each in event.entrants.all()] == [cast.player(5), cast.player(2), None]
