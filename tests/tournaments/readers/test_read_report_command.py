import json

import pytest
from django.core.management import CommandError, call_command

from tests.trf import trf
from tournaments.management.commands.read_report import Command


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "report.txt"
    path.write_bytes(trf())
    return path


def test_json_has_a_game_for_each_pairing(file, capsys):
    call_command(Command(), file, "--json")
    shown = json.loads(capsys.readouterr().out)
    assert (shown["first_day"], len(shown["games"])) == (["2025-03-07"], 6)
    first = {"round": 1, "white": 1, "black": 4, "result": "1-0", "colours_known": True}
    assert shown["games"][0] == first


def test_text_shows_the_games_by_round(file, capsys):
    call_command(Command(), file)
    assert "Round 1 Ambler, Nora 1-0 Dastan, Ramin" in " ".join(capsys.readouterr().out.split())


def test_a_faulty_or_missing_file_or_code_page_is_an_error(file):
    file.write_bytes(trf().replace(b"1 b 0", b"1 b 1"))
    with pytest.raises(CommandError, match="Line 9: In round 1, both"):
        call_command(Command(), file)
    with pytest.raises(CommandError, match="No such file"):
        call_command(Command(), file.with_name("other.txt"))
    with pytest.raises(CommandError, match="not a known code page"):
        call_command(Command(), file, "--code-page", "western")
