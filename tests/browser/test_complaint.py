from datetime import date

from playwright.sync_api import expect

from ratings.lists.editions import find_edition
from tests import cast
from tests.browser.pages import attach, fill, follow, press, row, sign_in


def test_a_complaint_is_rejected_appealed_and_corrected(page, live_server, clock, event, officer, board):
    cast.approved(event)
    clock(date(2025, 3, 6))
    cast.publish(cast.MARCH)

    def fits():
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    def decide(user, decision, reasons):
        sign_in(page, live_server, user.email)
        page.goto(f"{live_server.url}/admin/")
        follow(page, "Dahl, Dario")
        page.get_by_label(decision).check()
        fill(page, {"Reasons": reasons})
        press(page, "Record the decision")
        return page.url

    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{live_server.url}/lists/standard/latest/")
    follow(page, "Make a complaint")
    fill(page, {"Whose rating": "dahl"})
    press(page, "Find the player")
    follow(page, "Dahl, Dario")
    page.get_by_label("Aster, Alma").check()
    fill(page, {"What is wrong?": "I won this game.", "E-mail address": "home@example.org"})
    attach(page, "Scoresheet", "sheet.pdf", b"%PDF-1.4")
    fits()
    press(page, "Send the complaint")
    link = page.url

    decide(officer, "Rejected", "The arbiter's report says otherwise.")
    page.context.clear_cookies()
    page.goto(link)
    expect(page.get_by_text("The arbiter's report says otherwise.")).to_be_visible()
    fill(page, {"Why is the decision wrong?": "We both signed the scoresheet."})
    fits()
    press(page, "Appeal to the board")
    desk_page = decide(board, "Uphold the appeal", "The scoresheet is clear.")

    sign_in(page, live_server, officer.email)
    page.goto(desk_page)
    fits()
    press(page, "Correct the marked game")
    page.locator("input[value='0-1']").check()
    press(page, "Correct the result")
    follow(page, "See the consequences")
    fill(page, {"Reason": "The board upheld the appeal."})
    press(page, "Confirm the correction")

    page.goto(f"{live_server.url}/admin/ratings/complaint/")
    for state in page.locator("#result_list .state").all():
        box = state.bounding_box()
        assert box["x"] + box["width"] <= 360
    expect(page.locator("#result_list .state")).to_have_text(["Upheld by the board", "Corrected"])

    page.context.clear_cookies()
    page.goto(link)
    follow(page, "See the corrected list")
    assert find_edition(cast.standard()).number == 2
    # Two points, with 0.08 + 0.15 + 0.36 expected, at K 30.
    assert row(page, "Dahl, Dario") == "4 Dahl, Dario South Bank 1642 3 games +42"
