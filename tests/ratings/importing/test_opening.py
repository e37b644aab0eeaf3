from datetime import date

import pytest
from django.core.management import call_command
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.models import RatingList
from federation.office.acts import add_list
from players.models import Player
from players.standings import standings_on
from ratings.corrections.acts.corrections import correct_opening_rating
from ratings.importing.acts.earlier import import_earlier_list
from ratings.importing.acts.opening import import_register
from ratings.lists.editions import find_edition
from ratings.release import acts as release
from ratings.release.acts import hold_list
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from tests import cast
from tests.cast import FEBRUARY, JANUARY, MARCH, REGISTER, player, publish, ratings, standard

pytestmark = pytest.mark.usefixtures("office")


def earlier(month, rating):
    return import_earlier_list(
        SYSTEM, standard(), date(2024, month, 1), f"id,name,rating\n1,Aster,{rating}".encode()
    )


def alma_from_july_to_january():
    months = [*(date(2024, month, 1) for month in range(7, 13)), JANUARY]
    return [standings_on(standard(), month)[player(1).pk].rating for month in months]


def test_earlier_lists_come_in_any_order_with_gaps_and_can_be_replaced():
    for month, rating in [(10, 1910), (8, 1808), (12, 1912), (11, 1911), (10, 1810)]:
        earlier(month, rating)
    assert alma_from_july_to_january() == [1808, 1808, 1808, 1810, 1911, 1912, 2000]
    assert standard().earliest_month == date(2024, 8, 1)


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        (FEBRUARY, [1808, 1808, 1808, 1808, 1911, 1911, 1911]),
        (date(2024, 10, 1), [1808, 1808, 1808, 2000, 2000, 2000, 2000]),
        (date(2024, 8, 1), [2000] * 7),
    ],
)
def test_a_new_opening_list_keeps_the_earlier_lists_that_precede_it(opening, expected):
    earlier(8, 1808)
    earlier(11, 1911)
    import_register(SYSTEM, standard(), opening, REGISTER.encode(), replace=True)
    assert alma_from_july_to_january() == expected


def test_an_event_that_began_before_the_opening_list_is_rated_from_the_earlier_one(clock):
    december = REGISTER.replace("Tower,2000", "Tower,1900") + "30,,Yew,Yara,,,Old Club,1500"
    imported = import_earlier_list(SYSTEM, standard(), date(2024, 12, 1), december.encode())
    assert (imported.lines[1], Player.objects.count()) == ("Not in the register, so left out: 1.", 8)
    days = {"first_day": date(2025, 1, 2), "last_day": date(2025, 1, 4)}
    clock(date(2025, 1, 6))
    cast.approved(cast.register(**days))
    clock(date(2025, 2, 5))
    # From 1900: 2.5 points where 0.85 + 0.76 + 0.50 were expected, with K 15.
    assert ratings(publish(FEBRUARY)[0])[1] == 2006


def test_an_earlier_list_must_be_earlier_and_may_come_after_the_first_release():
    with pytest.raises(ActError, match="must be older than the opening list"):
        import_earlier_list(SYSTEM, standard(), JANUARY, REGISTER.encode())
    publish(FEBRUARY)
    earlier(12, 1900)
    assert (alma_from_july_to_january()[-2:], verify(standard())) == ([1900, 2000], [])


def test_a_second_list_opens_for_the_same_people():
    publish(FEBRUARY)
    rapid = RatingList.objects.create(code="rapid", name="Rapid", rulebook="fsaa")
    imported = import_register(SYSTEM, rapid, MARCH, b"Name;Elo\nAster, Alma;1850\nHugo Hazel;1300")
    assert (imported.added, [group.title for group in imported.groups]) == (0, ["Unrated until now"])
    assert ratings(find_edition(rapid, MARCH)) == {1: 1850, 8: 1300}
    assert ratings(find_edition(standard(), JANUARY))[1] == 2000


def test_a_file_without_ratings_leaves_the_opening_list_alone():
    import_register(SYSTEM, standard(), JANUARY, b"id,surname,e-mail\n1,Aster,alma@example.org")
    assert (player(1).email, ratings(find_edition(standard()))[1]) == ("alma@example.org", 2000)


def test_a_dry_run_prints_every_change_and_saves_none(tmp_path, capsys):
    file = tmp_path / "register.csv"
    file.write_text(
        REGISTER.replace("Aster,Alma,f,1980-03-17,North Tower,2000", "Alder,Alma,f,,East End,2010")
    )
    call_command("import_players", file, "--list=standard", "--month=2025-01", "--dry-run")
    printed = set(capsys.readouterr().out.splitlines())
    assert printed >= {
        "1 | Alder, Alma | Surname | Aster | Alder",
        "1 | Alder, Alma | North Tower | East End",
        "1 | Alder, Alma | Rating | 2000 | 2010",
        "New clubs (1)",
    }
    assert (player(1).name, ratings(find_edition(standard()))[1]) == ("Aster, Alma", 2000)


def load(text, month=JANUARY, **options):
    return list(import_register(SYSTEM, standard(), month, text.encode(), **options).in_full())


def test_a_file_changes_only_its_own_rows_and_the_old_edition_stays():
    load("id,name,rating,total_games,peak,last_played\n1,Aster,2000,80,2100,2024-05-10")
    load("id,name,rating\n1,Aster,2010")
    assert ratings(find_edition(standard())) == {1: 2010, 2: 1900, 3: 1700, 4: 1600, 5: 1500, 6: 1400}
    assert standings_on(standard(), JANUARY)[player(1).pk][:5] == (2010, 15, 80, 2100, date(2024, 6, 1))
    assert (ratings(find_edition(standard(), JANUARY, 1))[1], verify(standard())) == (2000, [])


def test_an_earlier_list_too_changes_only_its_own_rows():
    december = date(2024, 12, 1)
    import_earlier_list(SYSTEM, standard(), december, REGISTER.encode())
    earlier(12, 1912)
    assert len(standings_on(standard(), december)) == 6
    imported = import_earlier_list(
        SYSTEM, standard(), december, b"id,name,rating\n1,Aster,1912", replace=True
    )
    assert "No rating in this file, so no longer rated: 5." in imported.lines
    assert len(standings_on(standard(), december)) == 1


def test_the_preview_names_every_value_that_changes():
    shown = load(
        "id,name,rating,total_games,peak,last_played\n3,Cedar,1800,12,1850,2023-03-10\n7,Gorse,1200,,,"
    )
    assert shown[0] == "Players added: 0. Changed: 2."
    assert set(shown) >= {
        "3 | Cedar, Carla | Rating | 1700 | 1800",
        "3 | Cedar, Carla | K | 30 | 15",
        "3 | Cedar, Carla | Games | 30 | 12",
        "3 | Cedar, Carla | Peak | 1700 | 1850",
        "3 | Cedar, Carla | Last played | 2025-01 | 2023-04",
        "7 | Gorse, Greta | 1200 | 30 | 30 | 1200 | 2025-01",
        "The opening list gets a new edition, number 2.",
    }


@pytest.mark.parametrize(("month", "replace"), [(JANUARY, False), (JANUARY, True), (date(2024, 10, 1), True)])
def test_no_import_lifts_a_hold(month, replace):
    hold_list(SYSTEM, standard(), FEBRUARY, True)
    load("id,name,rating\n1,Aster,2010", month, replace=replace)
    assert standard().periods.get(month=standard().next_month).on_hold


def test_moving_the_opening_list_must_be_asked_for_and_says_what_is_deleted():
    earlier(11, 1911)
    correct_opening_rating(SYSTEM, standard(), player(2), 1950, "A slip")
    apply_corrections(SYSTEM)
    with pytest.raises(ActError, match=r"The opening list is that of 2025-01.*--replace"):
        load(REGISTER, date(2024, 10, 1))
    assert set(load(REGISTER, date(2024, 10, 1), replace=True)) >= {
        "This replaces the opening list of 2025-01. Editions of it that are deleted: 2.",
        "Earlier lists that are deleted: 2024-11.",
        "2 | Birch, Bruno | Rating | 1950 | 1900",
    }


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_a_birth_year_imported_into_another_list_reaches_a_release_under_way(monkeypatch):
    rapid, compute = (
        RatingList.objects.create(code="rapid", name="Rapid", rulebook="fide-rapid"),
        release.draft_list,
    )

    def compute_then_import(rating_list):
        computed = compute(rating_list)
        monkeypatch.undo()
        import_register(SYSTEM, rapid, JANUARY, b"id,name,birth_year\n4,Dahl,2012")
        return computed

    monkeypatch.setattr(release, "draft_list", compute_then_import)
    assert publish(FEBRUARY)[0].entries.get(player=player(4)).k == 40


def test_another_lists_file_does_not_overwrite_an_opening_list_unasked():
    def register(shift):
        rows = [f"{key},{name.replace(', ', ',')},{rating + shift}" for key, (name, _, rating) in rated]
        return "\n".join(["id,last_name,first_name,rating", *rows]).encode()

    def alma():
        return standings_on(RatingList.objects.get(code="rapid"), JANUARY)[player(1).pk].rating

    rated = list(cast.PLAYERS.items())[:6]
    rapid = add_list(SYSTEM, "rapid", "Rapid", "fide-rapid")
    for shift in (0, 100, 50):
        lines = import_register(SYSTEM, rapid, JANUARY, register(shift)).warnings
        assert ("“Rapid” opens with the ratings of the list “Standard”." in lines) == (shift == 0)
        assert alma() == 2000 + shift
    with pytest.raises(ActError, match="has the ratings of the list “Standard”"):
        import_register(SYSTEM, rapid, JANUARY, register(0))
    assert alma() == 2050
    with pytest.raises(ActError, match="has the ratings of the list “Rapid”"):
        import_earlier_list(SYSTEM, standard(), date(2024, 12, 1), register(50))
    import_register(SYSTEM, rapid, JANUARY, register(0), replace=True)
    assert alma() == 2000
    assert import_earlier_list(SYSTEM, standard(), date(2024, 12, 1), register(0)).rated == 6


def test_a_file_that_changes_most_ratings_warns(office):
    def warnings(*changed):
        text = REGISTER
        for rating in changed:
            text = text.replace(f",{rating}\n", f",{rating + 7}\n")
        return import_register(SYSTEM, standard(), JANUARY, text.encode()).warnings

    assert warnings(2000) == []
    assert warnings(1900, 1700, 1600, 1500) == [
        "This file changes most ratings of the list “Standard”. Check that it is meant for that list."
    ]


def test_unlikely_ratings_are_named(office, officer, client):
    typed = REGISTER.replace("1400", "140").replace("1500", "3100").replace("1600", "1000")
    lines = import_register(SYSTEM, standard(), JANUARY, typed.encode()).lines
    assert [line.partition(": ")[2] for line in lines if "mistyped" in line] == [
        "Elm, Edda (5): 3100; Fern, Falk (6): 140."
    ]
    client.force_login(officer)
    address = f"/admin/corrections/opening/{player(1).pk}/?rating_list={standard().pk}&rating="
    assert ["looks mistyped" in client.get(address + rating).text for rating in ("160", "1600")] == [
        True,
        False,
    ]


@pytest.mark.parametrize("replace", [False, True])
def test_the_same_file_again_does_not_undo_a_correction(office, replace):
    for key, rating in {1: 2010, 2: None, 3: 1710}.items():
        correct_opening_rating(SYSTEM, standard(), player(key), rating, "A slip")
    apply_corrections(SYSTEM)
    data = REGISTER.replace("1700", "1720").encode()
    lines = import_register(SYSTEM, standard(), JANUARY, data, replace=replace).lines
    assert "the correction stays: Aster, Alma (1): 2010; Birch, Bruno (2): –." in " ".join(lines)
    assert cast.ratings(find_edition(standard())) == {1: 2010, 3: 1720, 4: 1600, 5: 1500, 6: 1400}


NEW_ROW = "9,,Ivy,Ida,f,1999,South Bank,1550\n"
CORRECTED, ADDED = "An opening rating was corrected", "Players were added to the opening list"


@pytest.mark.parametrize(
    ("file", "published"),
    [
        (REGISTER + NEW_ROW, [ADDED]),
        (REGISTER.replace("1400", "1410"), [CORRECTED]),
        (REGISTER.replace("1400", "1410") + NEW_ROW, [CORRECTED, ADDED]),
    ],
)
def test_a_second_import_is_published_as_what_it_did(client, file, published):
    import_register(SYSTEM, standard(), JANUARY, file.encode())
    page = client.get(reverse("releases")).text
    assert [text for text in (CORRECTED, ADDED) if text in page] == published


def test_a_new_players_rating_in_a_file_after_a_release_is_named(office):
    cast.publish(cast.FEBRUARY)
    imported = import_register(
        SYSTEM, standard(), JANUARY, b'id,name,rating\n1,"Aster, Alma",2000\n9,"Ivy, Ida",1820'
    )
    assert "enter the register unrated: Ivy, Ida." in imported.warnings[0]


@pytest.mark.parametrize("rulebook", ["fide-2024", "fsaa"])
def test_whose_k_rests_on_assumed_games_is_named(rulebook):
    file = """id,last_name,first_name,birth_date,rating,total_games,k
        11,Ivy,Ida,1970,1800,,
        12,Juniper,Jon,1971,1810,45,
        13,Kale,Kim,1972,1820,,20
        14,Larch,Lea,2013,1830,,
        15,Maple,Max,1973,2450,,
        16,Nettle,Nia,1974,,,"""
    imported = import_register(SYSTEM, standard(), JANUARY, file.encode())
    tables = [each.rows for each in imported.groups if each.title == "K that rests on assumed games"]
    warnings = [each.split(". ")[0] for each in imported.warnings]
    if rulebook == "fsaa":  # Its K goes by the rating alone.
        assert (tables, warnings) == ([], [])
    else:
        assert tables == [[("11", "Ivy, Ida", 1800, 20, 40)]]
        assert warnings == ["Players whose K rests on 30 assumed games (1): Ivy, Ida (11)"]


def test_an_older_file_names_whose_details_it_overwrites(tmp_path, capsys):
    newer = REGISTER.replace("1975-07-23", "1975-07-24").replace("1968,South Bank", "1968,North Tower")
    import_register(SYSTEM, standard(), JANUARY, newer.encode())
    # Hazel's birth was empty, so nothing of his is lost.
    (file := tmp_path / "old.csv").write_text(REGISTER.replace("Hugo,m,", "Hugo,m,2001"))
    call_command("import_players", file, "--list", "standard", "--month", "2025-01")
    assert capsys.readouterr().out.splitlines()[0] == (
        "Players whose details or club this file overwrites (2): Birch, Bruno (2); Elm, Edda (5). "
        "Check that the file is not older than the register."
    )
