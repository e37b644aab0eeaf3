from datetime import date

import pytest

from federation.acts import SYSTEM, ActError
from players.importing.questions import Answers
from players.models import Player
from players.register.acts.players import add_player, change_player
from ratings.corrections.acts.merging import merge_players
from ratings.importing.acts.opening import import_register
from tests.cast import JANUARY, REGISTER, player, standard

pytestmark = pytest.mark.usefixtures("office")


def load(text, **answers):
    imported = import_register(SYSTEM, standard(), JANUARY, text.encode(), answers=Answers(**answers))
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
    with pytest.raises(ActError, match=cause):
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
    [
        ('"Alder, Alma",1980', "Alder, Alma"),
        ('"Astor, Allma"', "Astor, Allma"),
        ("Alma Aster", "Aster, Alma"),
    ],
)
def test_a_marriage_or_another_spelling_is_the_same_person(given, name):
    load(f"id,name,birth_year\n1,{given}")
    assert player(1).name == name


def test_a_sibling_under_the_id_is_refused():
    with pytest.raises(ActError, match="Line 2: the id 6 belongs to Fern, Falk"):
        load("id,last_name,first_name,birth_year\n6,Fern,Rosa,2016")


def test_an_ended_membership_stays_ended():
    player(1).memberships.update(last_day=date(2024, 12, 31))
    assert load("id,last_name,club\n1,Aster,South Bank") == (0, 0)
    assert [each.last_day for each in player(1).memberships.all()] == [date(2024, 12, 31)]


HEADINGS = "id,last_name,first_name,sex,birth_date\n"


@pytest.mark.parametrize(
    "row",
    [
        "9,Rossi,Marco,m,2016-11-20",
        "9,Rossi,Giulia,f,2016-04-02",
        "9,Rossi,Marco,,",
        "9,Bianchi,Anna,f,",
        "9,Rossi,Anno,m,2016-04-02",
        "9,Rossi,Anja,f,2016-11-20",
        "009,Rossi,Marco,m,2016-11-20",
    ],
)
def test_a_brother_or_a_twin_does_not_take_over_an_id(row):
    add_player(SYSTEM, None, None, last_name="Rossi", first_name="Anna", sex="f", birth_date=date(2016, 4, 2))
    with pytest.raises(ActError, match=r"belongs to Rossi, Anna, and .* seems to be somebody else"):
        load(HEADINGS + row, for_all="new")


def test_zeros_before_an_id_change_nothing_unless_the_file_has_both():
    assert load(HEADINGS + "003,Cedar,Carla,f,2012-11-29") == (0, 0)
    assert load(HEADINGS + "003,Ivy,Ines,f,\n3,Cedar,Carla,f,2012-11-29") == (1, 0)


@pytest.mark.parametrize(
    ("rows", "other"),
    [
        ("30,Cedar,Carla,f,2012-11-29", r"Cedar, Carla \(3, 2012-11-29\)"),
        ("30,Carla,Cedar,f,2012", r"Cedar, Carla \(3"),
        (",Ceder,Karla,f,2012-11-29", r"Cedar, Carla \(3"),
        (",Aster,Alma,,", r"Alder, Alma \(1"),
        (",Hazel,Hugo,m,", r"Dahl, Dario \(4"),
        (",Ivy,Ines,,\n,Ivy,Ines,,", "line 2"),
        ("30,Ivy,Ines,f,2010-02-03\n,Ivy,Ines,,2010", "line 2"),
    ],
)
def test_a_likely_duplicate_is_refused_unless_the_officer_says_that_they_are_new(rows, other):
    change_player(SYSTEM, player(1), last_name="Alder")
    merge_players(SYSTEM, player(4), player(8), "One boy")
    with pytest.raises(ActError, match=f"(?s)may be the same person as {other}.*--new"):
        load(HEADINGS + rows)
    assert load(HEADINGS + rows, for_all="new") == (rows.count("\n") + 1, 0)


@pytest.mark.parametrize(
    ("rows", "added", "noted"),
    [
        ("30,Cedar,Carla,f,1990-01-02", 1, True),
        ("30,Cedar,Carla,,", 1, True),
        ("30,Cedar,Carla,f,2012-11-29\n3,Cedar,Carla,f,2012-11-29", 1, True),
        ("30,Ivy,Ines,f,2010-02-03\n31,Ivy,Ines,f,2010-02-03", 2, False),
        ("30,Cedar,Rosa,f,2012-11-29", 1, False),
    ],
)
def test_a_namesake_is_only_noted(rows, added, noted):
    imported = import_register(SYSTEM, standard(), JANUARY, (HEADINGS + rows).encode())
    assert (imported.added, imported.changed) == (added, 0)
    assert ("New, but named like a player in the register: 1." in imported.lines) == noted


def test_a_row_found_by_its_name_does_not_turn_that_name_round():
    assert load(HEADINGS + ",Carla,Cedar,,") == (0, 0)


@pytest.mark.parametrize(
    ("highest", "given"), [("9" * 20, ["9", "10"]), ("9" * 15, [str(10**15), str(10**15 + 1)])]
)
def test_a_very_long_id_leaves_room_for_new_players(highest, given):
    file = f"id,last_name,first_name\n{highest},Quince,Quirin\n,Nettle,Nina\n"
    import_register(SYSTEM, standard(), JANUARY, file.encode())
    added = add_player(SYSTEM, None, JANUARY, last_name="Vetch", first_name="Vera")
    assert [Player.objects.get(last_name="Nettle").national_id, added.national_id] == given
