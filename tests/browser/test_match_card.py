from datetime import date

from django.urls import reverse
from playwright.sync_api import expect

from federation.acts import SYSTEM
from players.models import Club
from ratings.importing.acts.opening import import_register
from tests import cast
from tests.browser.pages import follow, press, row, sign_in
from tests.tournaments.leagues import season
from tournaments.leagues.acts.fixtures import draw_fixtures
from tournaments.leagues.acts.teams import Entry, save_team
from tournaments.leagues.links import link_for


def two_teams_of_nine():
    surnames = season.SURNAMES.split()[:9]
    rows = [
        f'{100 * number + place},"{surname}, {season.FIRST_NAMES[number]}",{season.CLUBS[number - 1]},1700'
        for number in (1, 2)
        for place, surname in enumerate(surnames, 1)
    ]
    import_register(SYSTEM, cast.standard(), cast.JANUARY, "\n".join(["id,name,club,rating", *rows]).encode())
    league = season.start(boards=8)
    division = league.divisions.get()
    for number in (1, 2):
        roster = [cast.player(100 * number + place) for place in range(1, 10)]
        club, address = Club.objects.get(name=season.CLUBS[number - 1]), f"captain{number}@example.org"
        save_team(SYSTEM, None, Entry(division, club, f"Team {number}", 1, roster, address, "Cai"))
    draw_fixtures(SYSTEM, division, list(division.teams.all()), [date(2025, 2, 20)])
    return league.fixtures.get()


def test_eight_boards_take_a_tap_each_on_a_phone_and_the_other_captain_confirms(page, live_server, office):
    fixture = two_teams_of_nine()
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(live_server.url + reverse("card_by_link", args=[link_for(fixture, fixture.home).token]))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    # The second of the roster is away, and all behind move up.
    page.get_by_label("Team 1, board 2", exact=True).select_option(label="3. Chestnut, Ben")
    for board, words in enumerate(["Home player won"] * 5 + ["Draw", "Away player won", "Draw"], 1):
        page.get_by_role("radiogroup", name=f"Result of board {board}").get_by_title(
            words, exact=True
        ).click()
    press(page, "Save the card")
    expect(page.get_by_text("The card waits for the other captain.")).to_be_visible()
    seats = fixture.cards.get().seats.filter(is_home=True)
    assert [int(seat.player.national_id) for seat in seats] == [101, *range(103, 110)]

    away = fixture.away.captain
    away.set_password(cast.PASSWORD)
    away.save()
    sign_in(page, live_server, away.email)
    follow(page, "Check the card")
    press(page, "Confirm this card")
    expect(page.get_by_text("This card counts.")).to_be_visible()
    page.goto(live_server.url + reverse("league", args=[fixture.league_id]))
    assert row(page, "Team 1") == "1 Team 1 1 2 6"
