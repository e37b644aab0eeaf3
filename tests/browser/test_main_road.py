from datetime import date

from playwright.sync_api import expect

from players.officials.setup import setup_path
from tests.browser.pages import attach, fill, follow, press, row, sign_in
from tests.cast import GAMES, PASSWORD, REGISTER, results


def test_from_an_empty_office_to_a_player_reading_their_games(page, live_server, clock, settings):
    settings.SITE_URL = live_server.url
    clock(date(2025, 2, 3))

    # The officer creates the office, loads its register and appoints an arbiter.
    page.goto(live_server.url + setup_path())
    fill(
        page,
        {
            "Name of the federation": "Valley Chess",
            "Rulebook": "South Tyrol (FSAA), 2015",
            "Time zone": "Europe/Rome",
        },
    )
    fill(page, {"Your name": "Olga Orme", "Your e-mail": "olga@example.org", "Choose a password": PASSWORD})
    fill(page, {"The same password again": PASSWORD})
    press(page, "Set it up")
    follow(page, "Import the register")
    attach(page, "Register", "register.csv", REGISTER.encode())
    fill(page, {"Month of its ratings": "2025-01"})
    press(page, "Preview the import")
    assert row(page, "Gorse, Greta") == "7 Gorse, Greta 2015-04-27 North Tower –"
    press(page, "Import the file")
    expect(page.get_by_text("Players added: 8.")).to_be_visible()
    follow(page, "Officials")
    follow(page, "Invite an official")
    fill(page, {"Name": "Arno Ash", "E-mail address": "Arno@example.org", "Club": "North Tower"})
    page.get_by_label("Arbiter", exact=True).check()
    press(page, "Invite the official")
    link = page.get_by_text("/accounts/password/").inner_text().split()[-1]

    # The arbiter registers an event, and later uploads its file.
    page.context.clear_cookies()
    page.goto(link)
    fill(page, {"New password": PASSWORD, "New password confirmation": PASSWORD})
    press(page, "Set the password")
    sign_in(page, live_server, "arno@example.org")
    follow(page, "Register an event")
    fill(page, {"Name of the event": "Winter Open", "First day": "2025-02-14", "Last day": "2025-02-16"})
    fill(page, {"Rounds": "3", "Time control": "90+30"})
    press(page, "Register the event")
    expect(page.get_by_text("26 February 2025", exact=True)).to_be_visible()
    follow(page, "Send the entry list")
    fill(page, {"Players": "1\n2\n3\n4\nGreta Gorse\nVisitor, Vera 1850"})
    press(page, "Send the entry list")

    clock(date(2025, 2, 17))
    sign_in(page, live_server, "arno@example.org")
    follow(page, "Winter Open")
    follow(page, "Upload the results")
    ids = (1, 2, 3, 4, 7, ("Visitor, Vera", None, 1850))
    games = [*GAMES[:4], (1, 5, 6, "0-1"), (3, 1, 5, "1-0"), (3, 2, 6, "+-"), (3, 3, 4, "1/2-1/2")]
    attach(page, "Results file", "open.trf", results(ids, games))
    press(page, "Read the file")
    assert row(page, "Aster").endswith("by id Change 2000 2 15 +3.45")  # 15 x (0.08 + 0.15)
    follow(page, "Say who is who")
    page.get_by_label("A guest").check()
    press(page, "Confirm who is who")
    press(page, "Send the report")

    # The officer returns it, and approves the second version.
    sign_in(page, live_server, "olga@example.org")
    follow(page, "Winter Open")
    follow(page, "Return with a note")
    fill(page, {"What must be corrected?": "Cedar won in round 3."})
    press(page, "Return the report")

    sign_in(page, live_server, "arno@example.org")
    follow(page, "Winter Open")
    follow(page, "See what to correct")
    expect(page.get_by_text("Cedar won in round 3.")).to_be_visible()
    follow(page, "Upload another file")
    attach(page, "Results file", "open.trf", results(ids, [*games[:-1], (3, 3, 4, "1-0")]))
    press(page, "Read the file")  # The guest is remembered.
    press(page, "Send the report")

    clock(date(2025, 3, 2))
    sign_in(page, live_server, "olga@example.org")
    follow(page, "Winter Open")
    press(page, "Approve the report")
    for month in ("February", "March"):
        page.goto(f"{live_server.url}/admin/")
        follow(page, "See the draft")
        expect(page.get_by_role("heading", name=f"Draft: Standard, {month} 2025")).to_be_visible()
        press(page, "Release the list")
        press(page, "Release it now")

    # Anyone opens the list, then a player, and sees every game.
    page.context.clear_cookies()
    page.goto(live_server.url)
    follow(page, "Standard")
    assert row(page, "Aster") == "1 Aster, Alma North Tower 2003 +3 2"
    follow(page, "Aster, Alma")
    follow(page, "March 2025")
    working = "The expected score was 0.85. 15 × (1 − 0.85) +2.25"
    assert row(page, "Cedar") == f"2 Cedar, Carla 1700 Won with Black. {working}"
    left_out = "The opponent had no rating when the event began. S1.7-8"
    assert row(page, "Gorse") == f"3 Gorse, Greta Score: 1. {left_out}"
    expect(page.get_by_text("With a rating of 2000 and K 15")).to_be_visible()
    follow(page, "Winter Open")
    expect(page.get_by_text("Rated in the list of March 2025.")).to_be_visible()
