from datetime import date

import pytest
from django.core.management import call_command

from federation.acts import Refusal
from federation.models import RatingList
from players.models import Player
from players.standings import standings_on
from ratings.editions import find_edition
from ratings.opening import import_earlier_list, import_register
from tests import cast
from tests.cast import FEBRUARY, JANUARY, MARCH, REGISTER, player, publish, ratings, standard

pytestmark = pytest.mark.usefixtures("office")


def earlier(month, rating):
    return import_earlier_list(
        None, standard(), date(2024, month, 1), f"id,name,rating\n1,Aster,{rating}".encode()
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
    import_register(None, standard(), opening, REGISTER.encode())
    assert alma_from_july_to_january() == expected


def test_an_event_that_began_before_the_opening_list_is_rated_from_the_earlier_one(clock):
    december = REGISTER.replace("Tower,2000", "Tower,1900") + "30,,Yew,Yara,,,Old Club,1500"
    imported = import_earlier_list(None, standard(), date(2024, 12, 1), december.encode())
    assert (imported.lines[1], Player.objects.count()) == ("Not in the register, so left out: 1.", 8)
    days = {"first_day": date(2025, 1, 2), "last_day": date(2025, 1, 4)}
    clock(date(2025, 1, 6))
    cast.approved(cast.register(**days))
    clock(date(2025, 2, 5))
    # From 1900: 2.5 points where 0.85 + 0.76 + 0.50 were expected, with K 15.
    assert ratings(publish(FEBRUARY)[0])[1] == 2006


def test_an_earlier_list_must_be_earlier_and_come_before_the_first_release():
    with pytest.raises(Refusal, match="must be older than the opening list"):
        import_earlier_list(None, standard(), JANUARY, REGISTER.encode())
    publish(FEBRUARY)
    with pytest.raises(Refusal, match="too late"):
        earlier(12, 1900)


def test_a_second_list_opens_for_the_same_people():
    publish(FEBRUARY)
    rapid = RatingList.objects.create(code="rapid", name="Rapid", rulebook="fsaa")
    imported = import_register(None, rapid, MARCH, b"Name;Elo\nAster, Alma;1850\nHugo Hazel;1300")
    assert (imported.added, imported.changed) == (0, 0)
    assert ratings(find_edition(rapid, MARCH)) == {1: 1850, 8: 1300}
    assert ratings(find_edition(standard(), JANUARY))[1] == 2000


def test_a_file_without_ratings_leaves_the_opening_list_alone():
    import_register(None, standard(), JANUARY, b"id,surname,e-mail\n1,Aster,alma@example.org")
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
        "1 | Alder, Alma | 2000 | 2010",
        "New clubs (1)",
    }
    assert (player(1).name, ratings(find_edition(standard()))[1]) == ("Aster, Alma", 2000)
