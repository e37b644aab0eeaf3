"""Taking a player in shows their birth and address, so it needs proof."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from federation.models import Mail
from players.models import Player, TakeIn
from players.register.acts.memberships import end_membership
from ratings.privacy.acts.withholding import withhold_player
from tests.cast import player
from tests.pages import notices, shown_text

BY_NAME, BORN = "/my-club/take-in/by-name/", "2014-08-19"
UNCONFIRMED = "The register does not confirm this date of birth. Check it, or ask the rating officer."


@pytest.fixture
def falk(secretary, client):
    """A child with no club, and the address of their page."""
    end_membership(SYSTEM, player(6).memberships.get(), date(2025, 2, 19))
    Player.objects.filter(national_id="6").update(email="fern@example.org")
    client.force_login(secretary)
    return reverse("my_club_take_in", args=[player(6).pk])


def is_in(client):
    return "fern@example.org" in shown_text(client.get(reverse("my_club")))


def test_the_date_of_birth_takes_them_in_and_the_desk_and_their_address_are_told(falk, client, officer):
    assert list(client.post(falk).context["form"].errors) == ["born"]
    assert notices(client.post(falk, {"born": "2014-08-18"})) == [UNCONFIRMED]
    assert not is_in(client)
    client.post(falk, {"born": BORN})
    assert is_in(client)
    assert Mail.objects.get(to="fern@example.org").body.startswith(
        "Fern, Falk is now a member of North Tower."
    )
    client.force_login(officer)
    assert [(each.player, each.state) for each in client.get(reverse("desk")).context["take_ins"]] == [
        (player(6), "birth")
    ]


def test_three_wrong_dates_use_up_the_tries_under_any_spelling(falk, client):
    for day, who in enumerate(["Fern, Falk", "falk FERN", "6 Fern"], 1):
        client.post(BY_NAME, {"who": who, "born": f"2014-08-0{day}"})
    assert "Too many attempts" in client.post(falk, {"born": BORN}).text
    assert not is_in(client)


def test_a_birth_on_the_first_of_january_is_not_accepted_as_proof(falk, client):
    Player.objects.filter(national_id="6").update(birth_date=date(2014, 1, 1))
    assert notices(client.post(falk, {"born": "2014-01-01"})) == [UNCONFIRMED]
    assert not is_in(client)


def test_a_player_of_another_club_stays_there(falk, client):
    answer = client.post(BY_NAME, {"who": "Dahl, Dario", "born": "1990-05-13"})
    assert notices(answer) == ["Dahl, Dario already has a club. Ask the rating officer for a transfer."]
    assert list(player(4).memberships.values_list("club__name", "last_day")) == [("South Bank", None)]


@pytest.mark.parametrize(("button", "joins"), [({"allow": ""}, True), ({}, False)])
def test_without_the_date_the_officer_decides(falk, client, officer, secretary, button, joins):
    for _time in range(2):
        client.post(falk, {"ask": ""})
    assert not is_in(client)
    client.force_login(officer)
    decide = reverse("decide_take_in", args=[TakeIn.objects.get().pk])
    client.post(decide, button)
    assert "no longer waiting" in client.post(decide, {"allow": ""}, follow=True).text
    client.force_login(secretary)
    assert (is_in(client), Mail.objects.filter(to="fern@example.org").exists()) == (joins, joins)


def test_a_withheld_child_gets_the_same_answers_as_an_unknown_name_until_the_date_fits(falk, client):
    withhold_player(SYSTEM, player(6))
    assert client.get(falk).status_code == 404

    def answers(who):
        refused = client.post(BY_NAME, {"who": who, "born": "2014-08-18"}).context["form"].errors
        return refused, list(
            map(str, client.post(BY_NAME, {"who": who, "ask": ""}, follow=True).context["messages"])
        )

    assert answers("Fern, Falk") == answers("Nobody, Ned")
    assert notices(client.post(BY_NAME, {"who": "6", "born": BORN})) == [UNCONFIRMED]
    assert not is_in(client)
    client.post(BY_NAME, {"who": "6 Fern", "born": BORN})
    assert (is_in(client), TakeIn.objects.get().state) == (True, "birth")
