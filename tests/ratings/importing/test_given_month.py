"""A register file against the month that is given for it. The list of January closed on 31 December."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from players.standings import standings_on
from ratings.importing.acts.earlier import import_earlier_list
from ratings.importing.acts.opening import import_register
from tests.cast import JANUARY, PLAYERS, player, standard
from tests.pages import shown_text

pytestmark = pytest.mark.usefixtures("office")


def file(*last_played):
    rows = [f'{key},"{PLAYERS[key][0]}",1555,{day}' for key, day in enumerate(last_played, 1)]
    return "\n".join(["id,name,rating,last_played", *rows]).encode()


@pytest.mark.parametrize("written", ["2025-01-20", "2025-01-31", "2025-02", "2025-02-01"])
def test_many_later_games_refuse_the_month(written):
    with pytest.raises(ActError, match=r"closed on 31 December 2024, but 3 players .* ratings of 2025-02"):
        import_register(SYSTEM, standard(), JANUARY, file("2024-03-10", *[written] * 3))
    assert standings_on(standard(), JANUARY)[player(1).pk].rating == 2000


def test_an_earlier_list_is_checked_too():
    with pytest.raises(ActError, match="ratings of 2025-01"):
        import_earlier_list(SYSTEM, standard(), date(2024, 12, 1), file(*["2024-12-15"] * 3))


@pytest.mark.parametrize("rulebook", ["fsaa", "fide-2024"])
@pytest.mark.parametrize("written", ["2024-12-31", "2025-01", "2025-01-01"])
def test_the_lists_own_month_is_no_contradiction(written):
    imported = import_register(SYSTEM, standard(), JANUARY, file(*[written] * 4), replace=True)
    assert [each for each in imported.warnings if "assumed games" not in each] == []


def test_a_month_is_the_list_that_counted_the_game():
    import_register(SYSTEM, standard(), JANUARY, file("2024-05", "2024-05-10"))
    standings = standings_on(standard(), JANUARY)
    assert [standings[player(key).pk].last_active.month for key in (1, 2)] == [5, 6]


def test_the_preview_names_a_single_later_game_and_the_files_month(client, officer):
    client.force_login(officer)
    upload = SimpleUploadedFile("elo_2025-02.csv", file("2025-01-20", "2024-03-10", "2024-03-10"))
    given = {"file": upload, "rating_list": standard().pk, "month": "2025-01", "kind": "register"}
    page = shown_text(client.post(reverse("import_register"), given))
    assert "may be rated twice: Aster, Alma (2025-01-20)." in page
    assert "name says 2025-02, but its ratings go into 2025-01." in page


@pytest.mark.parametrize(("name", "doubts"), [("feb2025", 2), ("jan2025", 1), ("saved_2025-02-03", 1)])
def test_the_command_warns_first(tmp_path, capsys, name, doubts):
    (path := tmp_path / f"{name}.csv").write_bytes(file("2025-01-20"))
    call_command("import_players", path, "--list=standard", "--month=2025-01")
    lines = capsys.readouterr().out.splitlines()
    assert [line.startswith("Check the month") for line in lines[: doubts + 1]] == [True] * doubts + [False]
