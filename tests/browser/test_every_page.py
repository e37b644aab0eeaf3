"""axe-core on every page. The `page` fixture also fails on a request to another host."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.test import Client
from django.urls import reverse

from federation.models import User
from tests.browser.pages import sign_in
from tests.test_access import PAGES, rows  # noqa: F401

SERIOUS = ("serious", "critical")
# Preloading copies stylesheets into inline ones, which the content security policy refuses.
OPTIONS = {"resultTypes": ["violations"], "preload": False}


@pytest.mark.parametrize("language", ["en", "fa"])
def test_no_page_has_a_serious_accessibility_fault(page, live_server, rows, officer, language):  # noqa: F811
    User.objects.filter(pk=officer.pk).update(is_board=True, is_arbiter=True, is_secretary=True)
    sign_in(page, live_server, officer.email)
    page.goto(f"{live_server.url}/language/{language}/")
    client, axe, faults, seen = Client(), Axe(), [], 0
    client.force_login(officer)
    for name, (_roles, *arguments) in PAGES.items():
        address = reverse(name, args=[rows[argument] for argument in arguments])
        response = client.get(address)
        if response.status_code != 200 or "html" not in response["Content-Type"]:
            continue
        page.goto(live_server.url + address)
        assert page.locator("html").get_attribute("lang") == language
        seen += 1
        faults += [
            f"{address}: {violation['id']} at {violation['nodes'][0]['target']}"
            for violation in axe.run(page, options=OPTIONS).response["violations"]
            if violation["impact"] in SERIOUS
        ]
    assert seen > 80
    assert not faults, "\n".join(faults)
