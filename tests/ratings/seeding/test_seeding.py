from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from federation.models import AuditEntry
from players.eligibility.acts import suspend_player
from players.register.acts.memberships import end_membership
from players.register.acts.players import add_player, change_player
from ratings.privacy.acts.withholding import withhold_player
from tests import cast
from tests.cast import MARCH, player
from tests.pages import OpenForm, texts_of
from tests.workbooks import rows_of

PASTED = "4\nGorse, Greta\n1. Alma Aster\nQuince, Quirin 1840\n999\n2\tBirch, Bruno\n5\n4\n77009003\n"


@pytest.fixture
def check(event, client, arbiter):
    client.force_login(arbiter)
    return lambda text, **more: OpenForm(client, reverse("seeding_list", args=[event.pk])).send(
        text=text, **more
    )


@pytest.fixture
def field(office):
    suspend_player(SYSTEM, player(2), date(2025, 2, 1), date(2025, 2, 14), "A phone")
    end_membership(SYSTEM, player(5).memberships.get(), date(2025, 1, 31))
    change_player(SYSTEM, player(3), fide_id="77009003")


def test_a_pasted_list_comes_back_in_order_of_rating_and_stores_nothing(check, field, event):
    acts = AuditEntry.objects.count()
    assert texts_of(check(PASTED), "tr")[1:] == [
        "1 Aster, Alma id 1North Tower 2000",
        "2 Quince, Quirin Not in the register. Rating as typed. 1840",
        "3 Cedar, Carla id 3North Tower 1700",
        "4 Dahl, Dario id 4South Bank 1600",
        "5 Elm, Edda id 5 The membership has lapsed. "
        "The secretary of South Bank can renew it, or take the player in again. 1500",
        "6 Gorse, Greta id 7North Tower Unrated. –",
        "– 999 Unknown id. –",
        "– Birch, Bruno id 2North Tower May not play. Ask the rating officer. 1900",
    ]
    assert (AuditEntry.objects.count(), event.entrants.count()) == (acts, 0)


def test_a_members_surname_alone_gets_no_number(check, field):
    assert texts_of(check("Birch"), "tr")[1:] == [
        "– Birch May be a member, but it is unclear who. Give the id. –"
    ]


def test_the_rating_is_that_of_the_list_in_force_on_the_first_day(check, event, clock, client, arbiter):
    cast.approved(cast.register(name="Other"))
    later = cast.register(arbiter, name="Spring Open", first_day=date(2025, 3, 5), last_day=date(2025, 3, 6))
    address = reverse("seeding_list", args=[later.pk])
    assert "March 2025, and that list is not out yet" in client.get(address).text
    clock(date(2025, 3, 5))
    new = cast.ratings(cast.publish(MARCH)[-1])[4]
    client.force_login(arbiter)
    assert new != 1600
    assert texts_of(check("4"), "tr")[1].endswith(" 1600")
    assert texts_of(OpenForm(client, address).send(text="4"), "tr")[1].endswith(f" {new}")


def test_a_withheld_players_bare_id_is_answered_like_an_unknown_one(check):
    withhold_player(SYSTEM, player(6))
    assert (
        texts_of(check("6"), "tr")[1]
        == texts_of(check("9"), "tr")[1].replace("9", "6")
        == "– 6 Unknown id. –"
    )
    assert check("6", file="csv").content == check("9", file="csv").content.replace(b"9", b"6")
    assert texts_of(check("Fern, Falk\nGorse, Greta\n4"), "tr")[2] == (
        "2 Fern, Falk In the register. Their rating is not published: ask the rating officer. –"
    )


def test_namesakes_are_not_guessed(check):
    add_player(SYSTEM, None, date(2025, 1, 1), last_name="Dahl", first_name="Dario")
    assert "it is unclear who. Give the id." in texts_of(check("Dahl, Dario"), "tr")[1]


def test_it_downloads_as_a_sheet_and_for_pairing_programs(check, field):
    sheet = rows_of(check(PASTED + "=1+1, Eve", file="xlsx").content)
    assert [row[:4] for row in sheet[:2]] == [
        ["no", "id", "name", "rating"],
        ["1", "1", "Aster, Alma", "2000"],
    ]
    assert b"'=1+1" in check("=1+1, Eve", file="csv").content
    names = ["Aster, Alma", "Quince, Quirin", "Cedar, Carla", "Dahl, Dario", "Elm, Edda", "Gorse, Greta"]
    assert [row[1] for row in rows_of(check(PASTED, file="swiss-manager").content)[1:]] == names
    vega = check(PASTED, file="vega").text.splitlines()[1:]
    assert (vega[0], [line.split(";")[0] for line in vega]) == (
        "Aster, Alma;;00.00.80;f;;9001;0;1;2000;15",
        names,
    )
    assert [line[15:40].strip() for line in check(PASTED, file="fide").text.splitlines()[1:]] == names


def test_too_long_a_list_is_refused_and_stays_in_the_form(check):
    page = check("1\n" * 5000)
    assert ("has from 1 to" in page.text, page.text.count("1\n") >= 4999) == (True, True)
