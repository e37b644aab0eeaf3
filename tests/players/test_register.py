from datetime import date

import pytest

from federation.acts import Refusal
from players.models import Player
from ratings.opening import import_register
from tests.cast import JANUARY, REGISTER, player, standard

pytestmark = pytest.mark.usefixtures("office")


def load(text):
    imported = import_register(None, standard(), JANUARY, text.encode())
    return imported.added, imported.changed


def test_the_same_file_again_adds_and_changes_nobody():
    assert load(REGISTER) == (0, 0)


def test_a_player_without_an_id_gets_the_next_one_and_is_found_again_by_name():
    assert [load('name\n"Ivy, Ines"'), load('name\n"Ivy, Ines"')] == [(1, 0), (0, 0)]
    assert player(9).name == "Ivy, Ines"


def test_a_namesake_with_another_fide_id_is_another_player():
    assert load("fide_id,last_name,first_name\n7777,Aster,Alma") == (1, 0)
    assert (player(1).fide_id, player(9).fide_id) == ("9001", "7777")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1,,Aster,Alma\n,,Aster,Alma", "Line 3: line 2 also fits the player 1"),
        ("2,,Juniper,Jo", "Line 2: the id 2 belongs to Birch, Bruno, and Juniper, Jo seems to be"),
        ("2,5555,Birch,Ines", "Line 2: the id 2 belongs to Birch, Bruno"),
        ("20,,Ivy,Ines\n21,9001,Juniper,Jo", "Line 3: the FIDE id 9001 belongs to the player 1"),
    ],
)
def test_rows_that_would_mix_two_people_are_refused(rows, cause):
    with pytest.raises(Refusal, match=cause):
        load(f"id,fide_id,last_name,first_name\n{rows}")
    assert Player.objects.count() == 8


def test_another_club_is_a_transfer_from_today():
    load("id,last_name,club\n1,Aster,south bank")
    assert list(player(1).memberships.order_by("pk").values_list("club__name", "first_day", "last_day")) == [
        ("North Tower", None, date(2025, 2, 19)),
        ("South Bank", date(2025, 2, 20), None),
    ]


@pytest.mark.parametrize(
    ("given", "name"),
    [('"Alder, Alma"', "Alder, Alma"), ('"Astor, Allma"', "Astor, Allma"), ("Alma Aster", "Aster, Alma")],
)
def test_a_marriage_or_another_spelling_is_the_same_person(given, name):
    load(f"id,name\n1,{given}")
    assert player(1).name == name


def test_a_sibling_under_the_id_is_refused():
    with pytest.raises(Refusal, match="Line 2: the id 6 belongs to Fern, Falk"):
        load("id,last_name,first_name,birth_year\n6,Fern,Rosa,2016")


def test_an_ended_membership_stays_ended():
    player(1).memberships.update(last_day=date(2024, 12, 31))
    assert load("id,last_name,club\n1,Aster,South Bank") == (0, 0)
    assert [each.last_day for each in player(1).memberships.all()] == [date(2024, 12, 31)]
