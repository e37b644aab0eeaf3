from base64 import b32decode

from django_otp.oath import totp

from tests.browser.pages import fill, follow, press, sign_in
from tests.cast import PASSWORD


def test_the_officer_turns_on_two_step_sign_in_and_uses_it(page, live_server, officer):
    sign_in(page, live_server, officer.email)
    follow(page, "Two-step sign-in")
    page.wait_for_load_state()
    assert page.get_by_alt_text("The key as a QR code").evaluate("image => image.naturalWidth") > 0
    key = b32decode(page.locator("main code").inner_text().replace(" ", ""))
    fill(page, {"Code from your app": f"{totp(key):06}", "Your password": PASSWORD})
    press(page, "Turn it on")
    page.get_by_text("Two-step sign-in is on.").wait_for()
    assert page.locator("main li code").count() == 10
    sign_in(page, live_server, officer.email)
    fill(page, {"Code from your app": f"{totp(key, drift=1):06}"})
    press(page, "Sign in")
    page.wait_for_url(f"{live_server.url}/admin/")
