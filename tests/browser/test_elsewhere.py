from datetime import date

from playwright.sync_api import expect

from federation.acts import SYSTEM
from tests import cast
from tests.browser.pages import fill, follow, press, row
from tournaments.models import Report
from tournaments.review.acts.reports import approve_report


def test_a_member_announces_an_event_and_hands_in_games_on_a_phone(page, live_server, office, clock):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(live_server.url)
    follow(page, "Playing elsewhere")
    fill(page, {"Member's id": "3", "Surname": "Cedar", "Name of the event": "Lake Open", "Town": "Lakeside"})
    fill(page, {"First day": "2025-02-21", "Last day": "2025-02-23", "Kind of event": "Swiss", "Rounds": "3"})
    fill(page, {"Time control": "90+30", "E-mail address": "home@example.org"})
    press(page, "Announce the event")
    expect(page.get_by_text("You can hand them in here from")).to_be_visible()

    clock(date(2025, 2, 24))
    page.reload()
    game = page.get_by_role("group", name="Game 1", exact=True)
    game.get_by_label("Opponent's name").fill("Nils North")
    game.get_by_label("Their rating").fill("1700")
    game.get_by_label("Result").select_option(label="Won")
    press(page, "Add more rows")
    expect(page.get_by_label("Opponent's name")).to_have_count(8)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    press(page, "Hand in the games")
    assert row(page, "Nils North") == "1 Cedar, Carla – Nils North (1700) Cedar, Carla won"
    expect(page.get_by_role("button", name="Hand in the games")).to_be_hidden()

    approve_report(SYSTEM, Report.objects.get())
    clock(date(2025, 3, 6))
    assert cast.ratings(cast.publish(cast.MARCH)[-1])[3] == 1715
