"""Restoring an older backup keeps withheld players withheld. These run the real command on 0.1.0's office."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from tests.processes import OfficeCommand
from tests.released.offices import FILES, put_old_database

REQUESTS = """
from federation.acts import SYSTEM
from players.models import Player
from players.register.acts.players import add_player
from ratings.privacy.acts.erasure import erase_player
from ratings.privacy.acts.withholding import publish_again, withhold_player
player = lambda key: Player.objects.get(national_id=key)
erase_player(SYSTEM, player("3"))
for key in "246":
    withhold_player(SYSTEM, player(key))
publish_again(SYSTEM, player("4"))
Player.objects.filter(national_id="2").update(last_name="Other", fide_id="")
erase_player(SYSTEM, add_player(SYSTEM, None, None, last_name="Quince", first_name="Quirin", birth_year=2015))
"""
STATE = """
import json
from federation.acts import SYSTEM
from players.models import Player, PrivacyQuestion
from players.register.acts.players import add_player
withheld = list(Player.objects.filter(withheld=True).order_by("pk").values_list("national_id", flat=True))
to_erase = list(PrivacyQuestion.objects.filter(kind="erase").values_list("player__national_id", flat=True))
again = add_player(SYSTEM, None, None, last_name="Quince", first_name="Quirin", birth_year=2015)
print(json.dumps([withheld, to_erase, again.withheld]))
"""


def command_in(folder):
    return OfficeCommand(Path(sys.executable).with_name("rating-office"), folder)


def python(command, code):
    return command("shell", "-v0", "-c", f"exec({code!r}, {{}})").stdout


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    """The record of withheld players, from an office that granted REQUESTS after the backup was made."""
    put_old_database(command := command_in(tmp_path_factory.mktemp("live")))
    command("upgrade")
    python(command, REQUESTS)
    [path] = (command.home / "backups").glob("withheld-*.json")
    return path


def test_the_record_holds_ids_and_hashes_alone(record):
    players = json.loads(record.read_text())["players"]
    assert [(each["id"], each["erased"], list(each)) for each in players] == [
        (key, key in ("11", "3", "13"), ["id", "hashes", "erased"]) for key in ("11", "3", "13", "2", "6")
    ]
    assert record.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("place", ["beside", "home"])
def test_players_whose_id_and_hash_match_the_record_are_withheld_at_once(record, tmp_path, place):
    command = command_in(tmp_path)
    (folder := tmp_path if place == "beside" else command.home / "backups").mkdir(parents=True, exist_ok=True)
    shutil.copy(record, folder)
    said = command("restore", shutil.copy(FILES / "backup.zip", tmp_path)).stdout
    assert "Withheld again: the players 6." in said
    assert "confirms each erasure on the desk: the players 3." in said
    assert "Titles that name them" in said
    assert "only the id fits the record. Check the players 2." in said
    assert json.loads(python(command, STATE)) == [["3", "6", "11"], ["3"], True]
    kept = json.loads((command.home / "backups" / record.name).read_text())["players"]
    assert sorted(each["id"] for each in kept) == ["11", "13", "2", "3", "6"]


@pytest.mark.parametrize("text", [None, '{"format": 1'])
def test_with_no_record_it_says_from_which_day_requests_are_lost(record, tmp_path, text):
    if text:
        (tmp_path / record.name).write_text(text)
    said = command_in(tmp_path)("restore", shutil.copy(FILES / "backup.zip", tmp_path)).stdout
    assert "All requests to withhold or erase from 20 May 2025 on are lost" in said


def test_a_backup_gets_the_record_beside_it(record, tmp_path):
    command_in(record.parents[2])("backup", tmp_path / "office.zip")
    assert (
        json.loads((tmp_path / record.name).read_text())["players"]
        == json.loads(record.read_text())["players"]
    )
    older = shutil.copy(FILES / "backup.zip", tmp_path)
    assert "what they added is not restored: office.zip." in command_in(tmp_path)("restore", older).stdout
    (moved := tmp_path / "moved").mkdir()
    said = command_in(moved)("restore", tmp_path / "office.zip").stdout
    assert ("record of withheld players reaches to" in said, "the players" in said) == (True, False)
