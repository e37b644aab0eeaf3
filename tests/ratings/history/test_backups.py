"""The history goes into a backup, and comes back on either database. These run the real commands."""

import sys
from pathlib import Path

import pytest

from tests.cast import REGISTER, results
from tests.processes import OfficeCommand
from tests.ratings.history.past import HEADINGS
from tests.tournaments.history.past_events import PAST

LISTS = '2009-07,1,"Aster, Alma",1980,1840\n2009-07,500,"Yew, Yara",1950,650\n'
GAMES = """
from tournaments.models import Game
print(Game.objects.filter(report__state="history", report__participants__player__national_id="500").count())
"""


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    command = OfficeCommand(Path(sys.executable).with_name("rating-office"), tmp_path_factory.mktemp("old"))
    (command.folder / "register.csv").write_text(REGISTER)
    (command.folder / "lists.csv").write_text(HEADINGS + LISTS)
    (command.folder / "past.trf").write_bytes(results((1, 2, 3, ("Yew, Yara", None, 650)), **PAST))
    command("init", "--name", "Valley", "--list", "standard:fsaa")
    command("import_players", "register.csv", "--list", "standard", "--month", "2025-01")
    command("import_history", "lists.csv", "--list", "standard")
    command("import_reports", "past.trf", "--list", "standard")
    command("backup", "office.zip")
    return command.folder / "office.zip"


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_past_lists_and_events_come_back_from_a_backup(backup, run_office, database, request):
    if database == "postgresql":
        run_office.env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    run_office("restore", backup)
    _headings, alma, yara = run_office(
        "export_list", "--list=standard", "--month=2009-07"
    ).stdout.splitlines()
    assert "Aster" in alma and ",1840," in alma and "Yew" in yara and ",650," in yara
    assert run_office("shell", "-v0", "-c", f"exec({GAMES!r}, {{}})").stdout == "6\n"
    assert run_office("verify").stdout.startswith("No differences")
