"""No form promises a mail that cannot be sent."""

import pytest
from django.urls import reverse

from tests.pages import shown_text


@pytest.mark.parametrize("server", ["", "set"])
@pytest.mark.parametrize(
    ("role", "page", "promise"),
    [
        (None, "announce", "answer go there"),
        ("officer", "record_call", "If you leave it empty, give the member"),
        ("secretary", "my_club_take_in", "A mail about the new membership"),
    ],
)
def test_mail_is_promised_only_with_a_mail_server(
    request, office, client, settings, server, role, page, promise
):
    settings.MAIL_SERVER = server
    if role:
        client.force_login(request.getfixturevalue(role))
    assert (promise in shown_text(client.get(reverse(page)))) == bool(server)
