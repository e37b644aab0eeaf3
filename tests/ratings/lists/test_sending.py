"""The officer learns which clubs the half-yearly ranking does not reach."""

from datetime import date

import pytest
from django.urls import reverse

from federation.models import Mail
from players.models import Club
from tests import cast
from tests.pages import OpenForm, notices, shown_text, texts_of

JUNE, JULY = date(2025, 6, 1), date(2025, 7, 1)


@pytest.fixture(autouse=True)
def eve_of_july(client, officer, secretary, clock):
    """North Tower has a secretary. South Bank has no address."""
    clock(date(2025, 7, 4))
    cast.publish(JUNE)
    client.force_login(officer)


def lines(client, page, start):
    return [line for line in texts_of(client.get(page), "p") if start in line]


def mailed():
    return sorted(Mail.objects.filter(subject__contains="official ranking").values_list("to", flat=True))


def test_clubs_without_an_address_are_named_before_and_after(client, secretary, settings):
    settings.MAIL_SERVER, pk = "set", cast.standard().pk
    for page in ("/admin/", reverse("draft", args=[pk]), reverse("release", args=[pk, JULY])):
        assert lines(client, page, "Clubs with no") == ["Clubs with no e-mail address: South Bank"]
    [edition] = cast.publish(JULY)
    assert lines(client, "/admin/", "Clubs with no") == []
    assert lines(client, "/admin/", "not sent") == ["Standard, July 2025 was not sent to: South Bank"]

    page = reverse("unsent_ranking", args=[edition.pk])
    answer = client.post(page, {"send": ""}, follow=True)
    assert notices(answer) == ["None of these clubs has an e-mail address yet."]
    Club.objects.filter(name="South Bank").update(email="south@example.org")
    client.post(page, {"send": ""})
    assert mailed() == [secretary.email, "south@example.org"]
    assert lines(client, "/admin/", "not sent") == []


def test_with_no_mail_server_the_officer_passes_it_on_to_every_club(client):
    assert "please pass the ranking on yourself" in shown_text(client.get("/admin/"))
    [edition] = cast.publish(JULY)
    assert lines(client, "/admin/", "not sent")[0].endswith("North Tower · South Bank")
    OpenForm(client, reverse("unsent_ranking", args=[edition.pk])).send()
    assert lines(client, "/admin/", "not sent") == []
