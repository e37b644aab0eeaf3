"""Steps that several browser tests take."""

from tests.cast import PASSWORD


def sign_in(page, live_server, email, password=PASSWORD):
    page.context.clear_cookies()
    page.goto(f"{live_server.url}/accounts/login/")
    page.get_by_label("E-mail address").fill(email)
    page.get_by_label("Password").fill(password)
    press(page, "Sign in")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def fill(page, values):
    for label, value in values.items():
        field = page.get_by_label(label).and_(page.locator(":not([type=checkbox], [type=radio])")).first
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(value)


def attach(page, label, name, data):
    page.get_by_label(label).and_(page.locator("input")).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )


def row(page, text):
    """The words of the first table row that holds a text."""
    page.wait_for_load_state()  # Until the stylesheet is there, hidden words show too.
    return " ".join(page.get_by_role("row").filter(has_text=text).first.inner_text().split())
