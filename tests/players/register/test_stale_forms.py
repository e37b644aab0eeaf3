"""A form that stayed open undoes nothing that was saved meanwhile."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from players.models import Club
from players.register.acts import memberships, players
from ratings.corrections.acts.merging import merge_players
from ratings.privacy.acts.erasure import erase_player
from tests.cast import MARCH, player
from tests.pages import OpenForm


def test_stale_details_keep_the_surname_and_address_that_a_secretary_saved(client, officer, secretary):
    client.force_login(officer)
    form = OpenForm(client, reverse("change_player", args=[player(1).pk]))
    players.change_player(secretary, player(1), last_name="Alder", email="alma@example.org")

    answer = form.send(title="WFM")
    assert "Surname: was “Aster”, and is now “Alder”." in answer.text
    assert (player(1).last_name, player(1).title) == ("Alder", "")

    OpenForm(client, answer).send()
    alma = player(1)
    assert (alma.last_name, alma.email, alma.title) == ("Alder", "alma@example.org", "WFM")
    assert (alma.birth_date, alma.fide_id) == (date(1980, 3, 17), "9001")


def test_a_secretarys_stale_form_does_not_bring_back_a_deleted_address(client, secretary):
    players.change_player(SYSTEM, player(1), email="old@example.org")
    client.force_login(secretary)
    form = OpenForm(client, reverse("my_club_change", args=[player(1).memberships.get().pk]))
    players.change_player(SYSTEM, player(1), email="")
    OpenForm(client, form.send(first_name="Alma Maria")).send()
    assert (player(1).first_name, player(1).email) == ("Alma Maria", "")


def test_a_stale_membership_form_keeps_the_end_that_a_secretary_saved(client, officer, secretary):
    client.force_login(officer)
    stretch = player(1).memberships.all()
    form = OpenForm(client, reverse("change_membership", args=[stretch.get().pk]))
    memberships.end_membership(secretary, stretch.get(), MARCH)

    answer = form.send(first_day="2020-01-01")
    assert "Last day: was “”, and is now “2025-03-01”." in answer.text
    assert list(stretch.values_list("first_day", "last_day")) == [(None, MARCH)]

    OpenForm(client, answer).send()
    assert list(stretch.values_list("first_day", "last_day")) == [(date(2020, 1, 1), MARCH)]


@pytest.mark.parametrize(("page", "typed"), [("end_membership", {}), ("transfer", {"club": ""})])
def test_a_membership_that_moved_meanwhile_is_not_ended_or_transferred_unseen(client, officer, page, typed):
    client.force_login(officer)
    membership = player(1).memberships.get()
    form = OpenForm(client, reverse(page, args=[(player(1) if page == "transfer" else membership).pk]))
    memberships.transfer(SYSTEM, player(1), Club.objects.get(name="South Bank"), MARCH)
    before = list(player(1).memberships.values())
    assert "Now: South Bank, from 1 March 2025" in form.send(**typed).text
    assert list(player(1).memberships.values()) == before


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda: erase_player(SYSTEM, player(8)), "has been erased"),
        (lambda: merge_players(SYSTEM, player(4), player(8), "One boy"), "was merged into Dahl, Dario (4)"),
    ],
)
def test_no_details_are_saved_for_a_player_who_is_gone(client, officer, act, cause):
    client.force_login(officer)
    form = OpenForm(client, reverse("change_player", args=[player(8).pk]))
    act()
    assert cause in OpenForm(client, form.send(email="hugo@example.org")).send().text
    assert player(8).email == ""
