from datetime import date

import pytest
from django.core.management import CommandError, call_command

from federation.acts import SYSTEM, ActError
from federation.models import RatingList
from players.models import Club, PastEntry, Player, PrivacyQuestion
from players.register.writing import write_player
from ratings.importing.acts.earlier import import_earlier_list
from ratings.importing.acts.opening import import_register
from ratings.lists.editions import find_edition
from ratings.privacy.acts.erasure import erase_player
from ratings.privacy.acts.withholding import withhold_player
from ratings.release.verify import verify
from tests import cast
from tests.cast import FEBRUARY, JANUARY, player, publish, ratings, standard
from tests.ratings.history.past import DECEMBER, JULY, load, stored, take_back

pytestmark = pytest.mark.usefixtures("office")
YEW = '2024-07,500,"Yew, Yara",1950,1500\n'
YARA = ("Yew, Yara", None, 1450, date(1950, 4, 2))  # as a report has her


def add_member(name):
    """A player whose id the office gives out."""
    write_player(SYSTEM, "Player added", new := Player(), last_name=name, first_name="Nils")
    new.memberships.create(first_day=date(2025, 2, 1))
    return new


def test_lists_are_taken_as_they_were_with_everybody_on_them():
    text = "month,id,surname,first name,club,rating,k,games\n"
    rows = "1998-01,001,Aster,Alma,Old Rooks,310,25,7\n1998-01,500,Aster,Alma,,310,,\n"
    rows += "1998-01,2,Birch,Bruno,,1,,\n"
    imported = load(rows + "2024-07,1,Aster,Alma,,1990,,\n2024-07,3,Cedar,Carla,,0,,\n", text)
    assert stored() == {"1998-01": [("1", 310), ("500", 310), ("2", 1)], "2024-07": [("1", 1990)]}
    assert list(
        PastEntry.objects.order_by("past_list", "position").values_list("rank", "k", "games", "club")
    )[:3] == [
        (1, 25, 7, "Old Rooks"),
        (1, None, None, ""),
        (3, None, None, ""),
    ]
    assert imported.lines[:3] == [
        "Past lists: 2, from 1998-01 to 2024-07.",
        "Rows with no rating, left out: 1.",
        "Not in the register, so kept for the history alone: 1.",
    ]
    assert (Club.objects.count(), standard().earliest_month, verify(standard())) == (2, date(1998, 1, 1), [])


def test_people_of_the_past_are_no_members_play_as_guests_and_keep_their_ids():
    load(YEW, "month,id,name,birth_year,rating\n")
    yew = player(500)
    assert (yew.name, yew.birth_year, yew.memberships.count()) == ("Yew, Yara", 1950, 0)
    assert add_member("Nettle").national_id == "501"
    report = cast.approved(cast.register(), ids=(1, 2, 3, YARA))
    assert report.participants.filter(is_guest=True).values_list("name", "guest_rating").get() == (
        "Yew, Yara",
        1450,
    )


def test_the_register_is_not_changed_and_keeps_no_address_of_the_past():
    before = list(Player.objects.order_by("pk").values())
    text = "month,id,name,sex,title,fide_id,email,rating\n"
    imported = load(
        '2024-07,1,"Alder, Alma",f,WGM,9001,a@example.org,1900\n2024-07,500,Yew,f,,9002,no,1500', text
    )
    assert list(Player.objects.order_by("pk").values())[:8] == before
    assert (player(500).email, player(500).fide_id) == ("", "")
    assert "Another player has their FIDE id, so the two may need merging: 1." in imported.lines


def test_a_list_is_replaced_by_loading_it_again_and_its_strangers_go_with_it():
    load(YEW + '2024-07,1,Aster,,1900\n2024-12,501,"Zinnia, Zeno",,1200\n2024-07,501,"Zinnia, Zeno",,1100')
    imported = load("2024-07,1,Aster,,1910")
    assert "Past lists that these replace: 1." in imported.lines
    assert stored() == {"2024-07": [("1", 1910)], "2024-12": [("501", 1200)]}
    assert list(Player.objects.only_in_past_lists().values_list("national_id", flat=True)) == ["501"]


def test_taking_back_deletes_only_people_whom_nothing_else_needs_and_never_reuses_their_keys():
    load(
        YEW + '2024-07,501,"Zinnia, Zeno",,1200\n2024-07,502,"Ulm, Udo",,1200\n2024-07,503,"Wold, Wim",,1200'
    )
    player(501).memberships.create()
    withhold_player(SYSTEM, player(502))
    cast.approved(cast.register(), ids=(1, 2, 3, YARA))
    last = player(503).pk
    assert take_back() == 1
    kept = Player.objects.filter(from_past_list=True).order_by("pk").values_list("national_id", flat=True)
    assert (list(kept), stored(), standard().earliest_month) == (["500", "501", "502"], {}, JANUARY)
    assert add_member("Nettle").pk > last


def test_somebody_of_the_past_takes_their_details_from_their_latest_list():
    load("2020-01,500,,,1500", "month,id,name,birth_year,rating\n")
    assert player(500).name == "#500"
    load('2019-01,500,"Yew, Yara",1950,1500\n2018-01,500,"Yule, Yara",,1500')
    assert (player(500).name, player(500).birth_year) == ("Yew, Yara", 1950)
    load('2010-01,500,"Yule, Yara",,1500')
    assert player(500).name == "Yew, Yara"
    assert "500 | Yewe, Yara | Surname | Yew | Yewe" in load('2020-01,500,"Yewe, Yara",,1500').in_full()


def test_the_register_s_file_makes_somebody_of_the_past_a_member_as_if_they_were_new():
    load(YEW)
    import_register(SYSTEM, standard(), JANUARY, b'id,name,rating\n500,"Yew, Yara",1480')
    assert (ratings(find_edition(standard()))[500], verify(standard())) == (1480, [])


def test_an_imported_id_is_trusted_when_only_the_name_differs():
    imported = load('2024-07,1,"Meier, Alma",,1900\n2024-07,2,"Birch, Bruno",,1800')
    assert stored() == {"2024-07": [("1", 1900), ("2", 1800)]}
    assert "1 | Meier, Alma | Aster, Alma" in imported.in_full()


@pytest.mark.parametrize(
    "rows",
    [
        '2024-07,1,"Oak, Otto",1931,1900',  # Another birth too.
        '2024-07,9,"Oak, Otto",,1900',  # The office gave out this id.
        '2024-07,1,"Oak, Otto",,1900\n2024-07,2,"Pine, Pia",,1\n2024-07,3,"Reed, Rolf",,1',  # Most ids.
    ],
)
def test_an_id_that_may_be_somebody_else_s_is_asked_about(rows):
    add_member("Nettle")
    key = rows.split(",")[1]
    with pytest.raises(ActError, match=r"(?s)Oak, Otto .* has the id of .*--same .*--new"):
        load(rows)
    assert stored() == {}
    load(rows, answer="same")
    assert stored()["2024-07"][0] == (key, 1900)
    load(rows, answer="new")
    load(rows)  # The answer is remembered.
    assert (stored()["2024-07"][0], player(f"{key}-old").name) == ((f"{key}-old", 1900), "Oak, Otto")


def test_a_repeated_row_counts_once_unless_its_rating_differs():
    assert load("2024-07,1,Aster,,1900\n2024-07,01,Aster,,1900").rated == 1
    with pytest.raises(
        ActError, match=r"Line 3: the id 01 has another rating for 2024-07 on line 2 of lists\.csv"
    ):
        load("2024-07,1,Aster,,1900\n2024-07,01,Aster,,1901")


def test_lists_from_the_opening_list_on_are_left_out():
    later = "2025-01,1,Aster,,1111\n2025-02,500,Yew,,1111\n"
    with pytest.raises(ActError, match="no rating from before the opening list, which is that of 2025-01"):
        load(later)
    imported = load(later + "2024-12,1,Aster,,1900")
    assert "Lists left out, as they are not from before the opening list: 2, from 2025-01." in imported.lines
    assert (stored(), Player.objects.count()) == ({"2024-12": [("1", 1900)]}, 8)
    assert ratings(find_edition(standard()))[1] == 2000


def test_an_erased_name_does_not_come_back_and_a_withheld_one_stays_withheld():
    load(YEW)
    erase_player(SYSTEM, player(500))
    withhold_player(SYSTEM, player(3))
    load(
        YEW + '2024-07,600,"Yew, Yara",1950,1400\n2024-07,601,"Cedar, Carla",2012,1300\n2024-07,602,Oak,,1200'
    )
    assert (player(500).name, stored()["2024-07"][0]) == (Player.ERASED, ("500", 1500))
    assert [player(key).withheld for key in (600, 601, 602)] == [True, True, False]
    assert PrivacyQuestion.objects.filter(player__from_past_list=True, other__isnull=False).count() == 2


def test_an_earlier_list_is_a_past_list_that_is_not_published():
    import_earlier_list(SYSTEM, standard(), DECEMBER, b"id,name,rating\n1,Aster,1912")
    load("2024-07,1,Aster,,1900")
    assert list(standard().past_lists.values_list("month", "is_published")) == [
        (JULY, True),
        (DECEMBER, False),
    ]
    import_earlier_list(SYSTEM, standard(), JULY, b"id,name,rating\n2,Birch,1800")
    assert stored() == {"2024-07": [("1", 1900), ("2", 1800)], "2024-12": [("1", 1912)]}
    assert standard().past_lists.published().get().month == JULY


def test_verify_names_a_past_list_that_was_tampered_with():
    load("2024-07,1,Aster,,1900\n2024-12,1,Aster,,1950")
    PastEntry.objects.filter(rating=1900).update(rating=1901)
    assert verify(standard()) == ["standard: the past list of 2024-07 has changed since it was imported"]


def test_the_command_takes_a_folder_and_a_dry_run_saves_nothing(tmp_path, capsys, clock):
    publish(FEBRUARY)
    for name, rating in {"Juli 2024.csv": 1900, "2024-12.csv": 1950}.items():
        (tmp_path / name).write_text(f"id;name;rating\n1;Aster;{rating}\n500;Yew;900")
    call_command("import_history", tmp_path, "--list=standard", "--dry-run")
    assert ("2024-07 | 2 | –" in capsys.readouterr().out, stored(), Player.objects.count()) == (True, {}, 8)
    call_command("import_history", *tmp_path.glob("*.csv"), "--list=standard")
    assert stored() == {"2024-07": [("1", 1900), ("500", 900)], "2024-12": [("1", 1950), ("500", 900)]}
    RatingList.objects.create(code="rapid", name="Rapid", rulebook="fide-rapid")
    with pytest.raises(CommandError, match="no opening list yet"):
        call_command("import_history", tmp_path, "--list=rapid")


def test_the_preview_warns_when_a_few_rows_would_replace_a_whole_list():
    load("2024-07,1,,,1500\n2024-07,2,,,1400")
    assert "fewer players than before: 2024-07 (2 → 1)." in " ".join(load("2024-07,1,,,1510").lines)
