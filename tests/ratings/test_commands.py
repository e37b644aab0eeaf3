from datetime import date

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from federation.acts import SYSTEM
from federation.models import Mail
from players.standings import standings_on
from ratings.release.acts import hold_list
from tests.cast import FEBRUARY, GAMES, JANUARY, player, results, standard

HEADING = "rank,id,name,rating,change,games,k,club,title,federation,fide_id"


@pytest.fixture
def run(office, capsys, tmp_path):
    """A command's lines of output. Bytes among the arguments become files."""

    def run(command, *arguments):
        words = list(arguments)
        for index, data in enumerate(arguments):
            if isinstance(data, bytes):
                words[index] = tmp_path / f"file{index}"
                words[index].write_bytes(data)
        call_command(command, "--list=standard", *words)
        return capsys.readouterr().out.splitlines()

    return run


def all_rows():
    return {model: list(model.objects.values()) for model in apps.get_models()}


def test_publish_says_that_it_released_a_list_on_hold(run, clock):
    hold_list(SYSTEM, standard(), FEBRUARY, True)
    clock(date(2025, 3, 1))
    assert run("publish", "--through=2025-03") == [
        "Released 2025-02, edition 1: 6 active players.",
        "The 2025-02 list was on hold, and is released all the same.",
        "Released 2025-03, edition 1: 6 active players.",
    ]


def test_from_the_archive_to_the_exported_list(run, clock):
    assert run("import_reports", results()) == ["file0: approved: Winter Open"]
    clock(date(2025, 3, 1))
    assert run("publish", "--through=2025-03") == [
        "Released 2025-02, edition 1: 6 active players.",
        "Released 2025-03, edition 1: 6 active players.",
    ]
    assert run("publish", "--through=2025-03") == ["There was nothing to release."]
    assert run("export_list", "--month=2025-03", "--edition=1", "--format=csv") == [
        HEADING,
        '1,1,"Aster, Alma",2001,1,3,15,North Tower,,,9001',
        '2,2,"Birch, Bruno",1900,0,3,15,North Tower,,,9002',
        '3,3,"Cedar, Carla",1684,-16,3,30,North Tower,,,9003',
        '4,4,"Dahl, Dario",1612,12,3,30,South Bank,,,9004',
        '5,5,"Elm, Edda",1500,0,0,30,South Bank,,,9005',
        '6,6,"Fern, Falk",1400,0,0,30,South Bank,,,9006',
    ]
    assert not Mail.objects.exists()


def test_the_opening_list_can_be_replaced_and_shows_inactive_players_on_request(run):
    register = b"id,name,rating,last_played\n21,=Ivy,1800,\n22,Oak,1800,\n23,Yew,2100,2023-05-14"
    run("import_players", register, "--month=2024-12", "--replace")
    active = [HEADING, "1,21,'=Ivy,1800,,0,15,,,,", "1,22,Oak,1800,,0,15,,,,"]
    assert run("export_list", "--month=2024-12") == active
    assert run("export_list", "--month=2024-12", "--inactive") == [*active, ",23,Yew,2100,,0,15,,,,"]
    assert [period.month for period in standard().periods.all()] == [date(2024, 12, 1)]


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_import_players_says_what_it_assumed(run):
    register = b"id,name,rating,k\n21,Ivy,1800,\n22,Oak,1800,40\n23,Yew,2350,10"
    assert run("import_players", register, "--month=2025-01", "--replace") == [
        "Players whose K rests on 30 assumed games (1): Ivy (21). With fewer games they would have "
        "another K. For those, give the number of games or K in the file.",
        "Players added: 3. Changed: 6.",
        "Ratings on the opening list: 3.",
        "Players with no number of games, for whom we assumed 30: 2.",
        "Players with no peak, for whom we took their rating: 2.",
        "Players with no day of their last game, who count as active: 3.",
        "Players with no number of games, taken to be new because of their K: 1.",
        "Players with no peak, for whom we took the lowest that fits their K: 1.",
        "No rating in this file, so no longer rated: 6.",
        "This replaces the opening list of 2025-01. Editions of it that are deleted: 1.",
        "Columns understood: id, name (full_name), rating, k.",
    ]
    standings = standings_on(standard(), JANUARY)
    assert [standings[player(key).pk][:4] for key in (21, 22, 23)] == [
        (1800, 20, 30, 1800),
        (1800, 40, 5, 1800),
        (2350, 10, 30, 2400),
    ]


def test_the_same_file_twice_is_loaded_once(run):
    run("import_reports", results())
    assert run("import_reports", results()) == ["file0: already loaded"]
    assert standard().events.get().reports.count() == 1


def test_deadlines_do_not_apply_to_an_archive(run, clock):
    clock(date(2026, 2, 20))
    assert run("import_reports", results()) == ["file0: approved: Winter Open"]


def test_an_exception_is_printed_and_recorded(run):
    early = results(first_day=date(2025, 1, 2), last_day=date(2025, 1, 4))
    granted, _approved = run("import_reports", early, "--exception=Old season")
    assert granted.startswith("file0: exception granted: The event began before the earliest list")
    exceptions = standard().events.get().exceptions.values_list("check_name", "reason")
    assert list(exceptions) == [("before_earliest_list", "Old season")]


STRANGER = results(ids=(1, 2, 3, ("Visitor, Vera", 555, 1600)), name="Other Open")
CORRECTED = results(games=[*GAMES[:-1], (3, 3, 4, "1-0")])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["import_players", b"name,rating\nIvy,1500\nOak,high", "--month=2025-01"], "Line 3: rating “high”"),
        (["import_players", b"name\nIvy", "--month=2025-04"], "later than next month"),
        (["import_players", b"name\nIvy", "--month=January"], "write the month as YYYY-MM, not “January”"),
        (["import_reports", results(), "missing.trf"], "missing.trf: No such file"),
        (
            ["import_reports", results(), b"Dear officer"],
            "(?s)file1: This file is not a tournament report.*Nothing was loaded",
        ),
        (["import_reports", results(), CORRECTED], "file1: file0 is for the same event"),
        (["import_reports", results(), STRANGER, "--exception=Old"], "file1: .*Visitor, Vera"),
        (
            ["import_reports", results(), results(name="Copy"), "--exception=Old"],
            "file1: 6 of these games are already reported in “Winter Open”",
        ),
        (["import_reports", results(clock="15 min"), "--exception=Old"], "file0: .* 15 minutes"),
        (["import_reports", results(first_day=date(2025, 1, 2))], "before the earliest list"),
        (
            ["import_players", b"name,rating\nIvy,1500", "--month=2024-12"],
            "The opening list is that of 2025-01.*--replace",
        ),
        (
            ["import_players", b"id,name,birth_year\n30,Alma Aster,1980", "--month=2025-01"],
            "(?s)Line 2: Alma Aster .* may be the same person as Aster, Alma.*--new",
        ),
        (
            ["import_reports", results(first_day=None)],
            "file0: The file must give the event's name, first day",
        ),
        (["publish", "--through=2025-03"], "2025-03 list cannot be released until its closing day"),
        (["publish", "--through=2025-02", "--list=rapid"], "no list “rapid”. The office has: standard"),
        (["export_list", "--month=2025-02"], "2025-02 list has not been released"),
        (["export_list", "--month=2025-01", "--edition=2"], "no edition 2"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(run, capsys, arguments, cause):
    before = all_rows()
    with pytest.raises(CommandError, match=cause):
        run(*arguments)
    assert all_rows() == before
    assert capsys.readouterr().out == ""


def test_a_command_before_init_says_so_on_standard_error(run_office):
    result = run_office("publish", "--list=standard", "--through=2025-02", check=False)
    place = run_office.home / "office.sqlite3"
    cause = f"CommandError: There is no office in {place}. Create one with init, or restore one.\n"
    assert (result.returncode, result.stdout, result.stderr) == (1, "", cause)


def test_a_later_opening_list_warns_of_reports_that_it_may_count_already(run):
    run("import_reports", results())
    lines = run("import_players", b"id,last_name,rating\n1,Aster,2001", "--month=2025-03", "--replace")
    assert lines[2].startswith("Approved reports that ended before this list closed: 1.")
