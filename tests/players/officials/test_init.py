import os
import pty
import select
import subprocess
from contextlib import contextmanager

import pytest
from django.core.management import CommandError, call_command

from federation.models import Office, RatingList
from tests.processes import PATIENCE


@contextmanager
def terminal(run_office):
    """`init` on a terminal, and a function that waits for a question and types the answer."""
    ours, theirs = pty.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    process = subprocess.Popen(
        [run_office.program, "init"], env=run_office.env, start_new_session=True, **streams
    )
    os.close(theirs)

    def answer(question, keys=""):
        shown = b""
        while question.encode() not in shown:
            assert select.select([ours], [], [], PATIENCE)[0], shown
            shown += os.read(ours, 1)
        os.write(ours, keys.encode()) if keys else None
        return shown.decode()

    try:
        yield process, answer
    finally:
        process.kill()
        process.wait()
        os.close(ours)


def test_on_a_terminal_init_asks_for_what_is_missing_but_only_once(run_office):
    with terminal(run_office) as (process, answer):
        answer("Name of the federation: ", "Valley Chess\n")
        answer("): ", "fsaa\n")
        answer("officer: ", "Olga@example.org\n")
        answer("Password: ", "abc\n")
        assert "too short" in answer("Password: ", "rook-takes-pawn\n")
        answer("again: ", "rook-takes-pawn\n")
        assert "rook-takes-pawn" not in answer("Created “Valley Chess”")
        assert process.wait(PATIENCE) == 0
    code = "from federation.models import User; u = User.objects.get()"
    code += "; print(u.email, u.is_officer, u.check_password('rook-takes-pawn'))"
    assert run_office("shell", "-v0", "-c", code).stdout == "olga@example.org True True\n"
    with terminal(run_office) as (process, answer):
        assert answer(":").endswith("CommandError:")
        answer("is already here.")
        assert process.wait(PATIENCE) == 1


def test_ending_the_input_stops_init_without_a_traceback(run_office):
    with terminal(run_office) as (process, answer):
        answer("Name of the federation: ", "\x04")
        assert "Traceback" not in answer("Stopped.")
        assert process.wait(PATIENCE) == 1


def test_without_a_terminal_a_refusal_goes_to_standard_error(run_office):
    result = run_office("init", "--list", "standard:fsaa", check=False)
    assert (result.returncode, result.stdout, result.stderr) == (1, "", "CommandError: --name is missing.\n")


def test_init_creates_several_lists(db):
    call_command(
        "init",
        "--name=Valley",
        "--list",
        "standard:fsaa",
        "--list",
        "open:fide-2014",
        "--officer=o@example.org",
    )
    assert list(RatingList.objects.values_list("code", "rulebook")) == [
        ("standard", "fsaa"),
        ("open", "fide-2014"),
    ]


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--list=rapid:elo", "no rulebook “elo”"),
        ("--list=Rapid List:fsaa", "not “Rapid List”"),
        ("--list=standard:fide-2014", "already a list “standard”"),
        ("--time-zone=Rome", "“Rome” is not a time zone"),
        ("--code-page=western", "“western” is not a code page"),
        ("--officer=olga", "“olga” is not an e-mail address"),
    ],
)
def test_a_refused_init_leaves_no_office(db, argument, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("init", "--name=Valley", "--list=standard:fsaa", "--officer=o@example.org", argument)
    assert not Office.objects.exists()
