from playwright.sync_api import expect

from federation.web.uploads import MB
from ratings.models import Complaint, Scoresheet
from tests.browser.pages import fill, press, sign_in
from tournaments.models import Report


def test_a_photo_over_the_limit_is_not_sent_and_the_text_stays(page, live_server, office, tmp_path):
    def choose_photo(size):
        path = tmp_path / f"{size}.jpg"
        path.write_bytes(b"\xff\xd8\xff".ljust(size))
        page.get_by_label("Scoresheet").set_input_files(path)

    page.goto(f"{live_server.url}/complain/standard/2025-01/?player=1")
    fill(page, {"What is wrong?": "I won this game.", "E-mail address": "home@example.org"})
    choose_photo(25 * MB + 1)
    expect(page.get_by_role("alert")).to_contain_text("The file is larger than 25 MB")
    expect(page.get_by_label("Scoresheet")).to_have_value("")
    choose_photo(14 * MB)
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "Send the complaint")
    assert (Complaint.objects.get().text, len(Scoresheet.objects.get().data)) == ("I won this game.", 14 * MB)


def test_a_paste_over_the_limit_holds_the_form_back_until_it_is_shorter(page, live_server, arbiter, event):
    sign_in(page, live_server, arbiter.email)
    page.goto(f"{live_server.url}/my-events/{event.pk}/upload/")
    field = page.get_by_label("Or paste a table")
    # Hidden, because laying out megabytes of text is slow. The ü and the line break are two bytes each.
    paste = """(field, size) => {
        field.hidden = true;
        field.value = "ü\\n".padEnd(size - 2, "x");
        field.dispatchEvent(new Event("input"));
        return field.form.checkValidity();
    }"""
    assert field.evaluate(paste, 5 * MB)
    assert not field.evaluate(paste, 5 * MB + 1)
    expect(page.get_by_role("alert")).to_have_text("The text is larger than 5 MB. Please shorten it.")
    field.evaluate("field => { field.value = ''; field.hidden = false; }")
    field.fill("White,Black,Result\nAster Alma,Birch Bruno,1-0")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.locator("form.office-form button").click()
    page.wait_for_url("**/reports/*/")
    assert Report.objects.get().games.count() == 1
