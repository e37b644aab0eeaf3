"""Every page of the site, for the tests that look at all of them."""

from django.test import Client
from django.urls import reverse

from federation.models import User
from tests.test_access import PAGES


def every_page(rows, officer, language="en"):
    """Yield each address with its answer, as an officer with every role gets it."""
    User.objects.filter(pk=officer.pk).update(is_board=True, is_arbiter=True, is_secretary=True)
    client, seen = Client(headers={"Accept-Language": language}), 0
    client.force_login(officer)
    for name, (_roles, *arguments) in PAGES.items():
        if name == "language":
            continue
        address = reverse(name, args=[rows[argument] for argument in arguments])
        response = client.get(address)
        if response.status_code == 200 and "html" in response["Content-Type"]:
            assert f'<html lang="{language}"' in response.text
            seen += 1
            yield address, response
    assert seen > 80
