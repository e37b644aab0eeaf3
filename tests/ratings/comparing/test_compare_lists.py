"""The command and the page, on an office with its lists in the database."""

import io
from datetime import date

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from python_calamine import CalamineWorkbook

from federation.acts import SYSTEM
from federation.background.running import run_waiting_jobs
from federation.models import Job
from federation.office.acts import found_office
from players.officials.acts import appoint_official
from players.register.acts.players import add_player, change_player
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.comparing import old_lists
from ratings.comparing.wording import percent
from ratings.corrections.acts.corrections import withdraw_event
from ratings.corrections.acts.merging import merge_players
from ratings.importing.acts.earlier import import_earlier_list
from ratings.importing.acts.opening import import_register
from ratings.privacy.acts.erasure import erase_player
from ratings.privacy.acts.withholding import withhold_player
from tests import cast
from tests.cast import APRIL, FEBRUARY, JANUARY, MARCH, player, standard
from tests.pages import notices, table_row, texts_of
from tests.ratings.comparing import seasons
from tests.trf import trf

BEFORE = {1: 2000, 2: 1900, 3: 1700, 4: 1600, 5: 1500, 6: 1400}
AFTER = BEFORE | {1: 2001, 3: 1684, 4: 1612}  # the Winter Open, on the list of March


def sheet(lists):
    rows = (
        f"{month:%Y-%m},{key},{rating}\n" for month, each in lists.items() for key, rating in each.items()
    )
    return ("month,id,rating\n" + "".join(rows)).encode()


@pytest.fixture
def released(office, clock):
    cast.approved(cast.register())
    clock(date(2025, 4, 10))
    cast.publish(APRIL)


@pytest.fixture
def run(capsys, tmp_path):
    """The command's lines, and the error with which it exits."""

    def run(data, name="old.csv"):
        (path := tmp_path / name).write_bytes(data if isinstance(data, bytes) else sheet(data))
        error = ""
        try:
            call_command("compare_lists", path, "--list=standard")
        except CommandError as raised:
            error = str(raised)
        return [line.strip() for line in capsys.readouterr().out.splitlines() if line], error

    return run


def causes(lines):
    return [line for line in lines if line[1:3] == ". "]


def all_rows():
    return {model: list(model.objects.values()) for model in apps.get_models() if model is not Job}


def test_lists_that_agree_are_no_error(released, run):
    assert run({FEBRUARY: BEFORE, MARCH: AFTER}) == (
        [
            "Ratings that agree: 12 of 12 (100%). Lists compared: 2.",
            "2025-02: 100% agree. Compared: 6. Different: 0.",
            "2025-03: 100% agree. Compared: 6. Different: 0.",
            "Columns understood: month, id, rating.",
        ],
        "",
    )


def test_each_player_who_differs_is_named_once_and_nothing_is_changed(released, run):
    before = all_rows()
    lines, error = run({FEBRUARY: BEFORE, MARCH: BEFORE, APRIL: BEFORE})
    assert lines[:-1] == [
        "Ratings that agree: 12 of 18 (66.6%). Lists compared: 3.",
        "Players who differ: 3. With a likely cause: 3.",
        "2025-02: 100% agree. Compared: 6. Different: 0.",
        "2025-03: 50.0% agree. Compared: 6. Different: 3.",
        "2025-04: 50.0% agree. Compared: 6. Different: 3.",
        "1. The old system did not rate “Winter Open”, which is on the office's list of March 2025.",
        "Players whose first difference is here: 3.",
        "Old ratings that recomputing with this gives exactly: 3 of 3.",
        "- 1 Aster, Alma, first in 2025-03: office 2001, old system 2000. Played in: Winter Open.",
        "- 3 Cedar, Carla, first in 2025-03: office 1684, old system 1700. Played in: Winter Open.",
        "- 4 Dahl, Dario, first in 2025-03: office 1612, old system 1600. Played in: Winter Open.",
    ]
    assert error == "Players who differ: 3."
    assert all_rows() == before
    assert not Job.objects.asked_for().exists()


def test_after_a_gap_the_events_are_those_since_the_last_list(released, run):
    lines, _error = run({JANUARY: BEFORE, APRIL: AFTER | {4: 1700}})
    assert "- 4 Dahl, Dario, first in 2025-04: office 1612, old system 1700. Played in: Winter Open." in lines
    assert causes(lines) == ["1. Cannot tell why: nothing that was tried gives the old rating."]


def test_an_event_that_waits_for_the_offices_next_list_is_found(office, clock, run):
    cast.approved(cast.register())
    cast.publish(FEBRUARY)
    assert causes(run({JANUARY: BEFORE, FEBRUARY: AFTER})[0]) == [
        "1. The old system rated “Winter Open” in another month: on the list of February 2025. "
        "The office has not rated it yet."
    ]


def test_an_event_from_before_the_opening_list_keeps_its_start_ratings(office, clock, run):
    earlier = cast.REGISTER.replace("2000", "1700").encode()
    import_earlier_list(SYSTEM, standard(), date(2024, 12, 1), earlier)
    import_reports(SYSTEM, standard(), [("a", cast.results(first_day=date(2025, 1, 2)))], "archive")
    clock(date(2025, 3, 10))
    ratings = cast.ratings(cast.publish(MARCH)[-1])
    assert ratings != AFTER
    doubled = ratings | {4: 1600 + 2 * (ratings[4] - 1600)}
    data = f"id,rating,k\n4,{doubled[4]},60\n1,{ratings[1]},15\n".encode()
    lines, _error = run(data, "2025-03.csv")
    assert causes(lines) == ["1. Another K: 60 in the old system and 30 in the office, for Dahl, Dario (4)."]


def test_a_k_that_the_old_list_does_not_print_is_doubted(released, run):
    lines, _error = run(b"month,id,rating,k\n2025-01,3,1700,30\n2025-03,3,1692,30\n")
    assert causes(lines) == ["1. Another K: 15 in the old system and 30 in the office, for Cedar, Carla (3)."]
    assert {"But the old lists print another K than this one.", "A single rating may fit by chance."} < {
        *lines
    }


def test_a_slip_on_the_first_list_is_not_put_down_to_the_opening_list(released, run):
    lasting = run({FEBRUARY: BEFORE | {5: 1550}, MARCH: AFTER | {5: 1550}})[0]
    assert causes(lasting) == ["1. Another start rating, already on the opening list, for Elm, Edda (5)."]
    assert "To be sure, add the old list of 2025-01 to the files." in lasting
    [cause] = causes(run({FEBRUARY: BEFORE | {5: 1550}, MARCH: AFTER})[0])
    assert cause.startswith("1. Cannot tell why: the office counted no game of theirs.")


@pytest.mark.parametrize(("before", "cause"), [(0, "another number of games"), (30, "A point of rounding")])
def test_a_column_of_games_counts_unless_it_holds_totals(released, run, before, cause):
    rows = [(1, 2001, 3), (2, 1900, 3), (3, 1683, 4), (4, 1612, 3)]
    lines = "".join(f"{key},{rating},{before + games}\n" for key, rating, games in rows)
    assert cause in causes(run(f"id,rating,games\n{lines}".encode(), "2025-03.csv")[0])[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({date(2024, 12, 1): BEFORE, date(2025, 5, 1): AFTER}, "but none of the months that the office has"),
        ({MARCH: {77: 1500}}, "no rating under any id of the register"),
        ({MARCH: {7: 0, 8: ""}}, "no rating under any id of the register"),
        (b"month,id,rating\n", "There is no list in these files."),
        (b"month,id,rating\n2025-03,3,1684\n2025-03,003,1700\n", "Line 3: the id 003 is twice"),
    ],
)
def test_agreement_is_never_reported_when_nothing_was_compared(released, run, data, cause):
    lines, error = run(data)
    assert lines == []
    assert cause in error


def test_what_was_not_compared_is_said(released, run):
    lines, error = run({date(2024, 7, 1): BEFORE, APRIL: {1: 2001, 7: 0}, date(2025, 5, 1): AFTER})
    assert error == ""
    assert lines[:3] == [
        "Ratings that agree: 1 of 1 (100%). Lists compared: 1.",
        "Not compared, because they are older than the opening list: 2024-07.",
        "Not compared, because the office has not released them: 2025-05.",
    ]
    assert "2025-04: 100% agree. Compared: 1. Different: 0. Not in the files: 5." in lines
    assert run({JANUARY: BEFORE})[0][1].startswith("Only the opening list was compared")


def test_players_on_one_side_only_differ(released, run):
    march = {key: rating for key, rating in AFTER.items() if key not in (2, 6)} | {5: 0, 7: 1300, "099": 1500}
    lines, error = run({FEBRUARY: BEFORE, MARCH: march})
    assert error == "Players who differ: 4."
    assert [line for line in lines if line[0] == "-" or line in causes(lines)] == [
        "1. Cannot tell why: they are rated on one side only.",
        "- 5 Elm, Edda, first in 2025-03: office 1500, old system unrated.",
        "- 7 Gorse, Greta, first in 2025-03: office unrated, old system 1300.",
        "2. Cannot tell why: they have just played, but are not on the old list.",
        "- 2 Birch, Bruno, first in 2025-03: office 1900, old system unrated. Played in: Winter Open.",
        "3. Ids that are not in the register.",
        "- 99, first in 2025-03: office unrated, old system 1500.",
    ]


def test_ids_with_zeros_and_merged_ids_find_their_player(released, run):
    double = add_player(SYSTEM, None, JANUARY, last_name="Aster", first_name="Alma")
    merge_players(SYSTEM, player(1), double, "One person")
    cast.publish(APRIL)
    both = {double.national_id: 1777, 1: 2001}
    lines, error = run({MARCH: {double.national_id: 2001, "003": 1684}, APRIL: both})
    assert (lines[0], error) == ("Ratings that agree: 3 of 3 (100%). Lists compared: 2.", "")
    assert "Rows left out, because a merged player is on that list under both ids: 1." in lines


def test_a_waiting_correction_refuses(released, run):
    withdraw_event(SYSTEM, cast.Event.objects.get(), "Not played")
    assert run({MARCH: AFTER}) == (
        [],
        "A correction is waiting to be applied. Compare when its editions are out.",
    )


def test_lists_that_are_corrected_meanwhile_are_read_again(released, run, monkeypatch):
    def read_then_correct(rating_list):
        lists = read_lists(rating_list)
        monkeypatch.setattr(old_lists, "read_lists", read_lists)
        withdraw_event(SYSTEM, cast.Event.objects.get(), "Not played")
        cast.publish(APRIL)
        return lists

    read_lists = old_lists.read_lists
    monkeypatch.setattr(old_lists, "read_lists", read_then_correct)
    assert run({MARCH: BEFORE})[1] == ""


def test_only_full_agreement_is_100_percent():
    assert [percent(*each) for each in [(9999, 10000), (5, 5), (0, 5), (0, 0)]] == [
        "99.9%",
        "100%",
        "0%",
        "–",
    ]


@pytest.mark.parametrize("rulebook", ["fsaa", "fide-2014", "fide-2024"])
def test_faults_planted_in_a_loaded_season_are_named_first(db, clock, run, rulebook):
    season = seasons.invent(rulebook, 3, players=60, months=6, events=2, most=16, with_guests=False)
    found_office("Valley Chess Federation", [("standard", rulebook)], "Europe/Rome")
    opening = {key: each.rating for key, each in season.lists[season.opening].items()}
    rows = (
        f"{key},{9000 + key},Name{key},{2014 if key % 4 == 0 else 1980},{opening.get(key, '')},50\n"
        for key in range(1, 61)
    )
    register = "id,fide_id,last_name,birth_year,rating,total_games\n" + "".join(rows)
    import_register(SYSTEM, standard(), season.opening, register.encode())
    import_reports(
        SYSTEM, standard(), [(each.name, as_trf(each)) for each in season.events.values()], "archive"
    )
    cast.publish(max(season.lists))
    assert run(seasons.recomputed(season, seasons.Fault()))[1] == ""
    for kind in seasons.FAULTS:
        fault = seasons.choose(season, kind, 1)
        event, name = f"“Open {fault.report}”", f"Name{fault.player} ({fault.player})"
        expected = {
            "not_rated": f"The old system did not rate {event}",
            "later": f"The old system rated {event} in another month",
            "earlier": f"The old system rated {event} in another month",
            "opening": f"Another start rating, already on the opening list, for {name}.",
            "start_rating": f"Another start rating in {event} for {name}",
            "rounding": "A point of rounding",
            "result": f"Another result in {event}",
        }.get(kind, f"Another K: {fault.figure} in the old system")
        assert causes(run(seasons.recomputed(season, fault))[0])[0].startswith(f"1. {expected}")


def as_trf(event):
    number = {key: place for place, key in enumerate(event.players, 1)}
    return trf(
        event.name,
        event.first_day,
        event.last_day,
        [(f"Name{key}", 9000 + key, None) for key in event.players],
        [(game.round, number[game.white], number[game.black], game.result) for game in event.games],
        type="Individual: Round Robin" if event.kind == "round_robin" else "Individual: Swiss-System",
    )


@pytest.fixture
def upload(client, officer, released):
    client.force_login(officer)

    def upload(**files):
        files = [SimpleUploadedFile(f"{name}.csv", data) for name, data in files.items()]
        answer = client.post(reverse("compare_lists"), {"rating_list": standard().pk, "lists": files})
        run_waiting_jobs()
        return client.get(answer.url, follow=True)

    return upload


def address_of(page, ending=""):
    return page.wsgi_request.get_full_path() + (ending and f"&format={ending}")


def test_the_page_compares_several_files_in_a_job(upload):
    page = upload(feb2025=b"id,rating\n1,2000\n3,1700\n", mar2025=b"id,rating\n1,2000\n3,1700\n")
    assert notices(page) == [
        "Ratings that agree: 2 of 4 (50.0%). Lists compared: 2. "
        "Players who differ: 2. With a likely cause: 2."
    ]
    assert texts_of(page, "h3")[0].startswith("1. The old system did not rate “Winter Open”")
    assert table_row(page, "Cedar") == (
        "Cedar, Carla (3) First month: March 2025 Events: Winter Open 1684 1700"
    )
    assert table_row(page, "February") == "February 2025 100% 2 0 4"


def test_the_page_says_what_is_wrong_with_a_file(upload):
    [refusal] = notices(upload(old=b"month,id,rating\n2025-03,1,strong\n"))
    assert refusal.startswith("old.csv: Line 2: rating “strong”")


def test_the_boards_file_names_no_withheld_player_and_runs_no_formula(upload, client):
    change_player(SYSTEM, player(1), last_name="=Aster")
    page = upload(old=sheet({JANUARY: BEFORE | {3: 1650}, MARCH: AFTER | {1: 2100}}))
    withhold_player(SYSTEM, player(3))
    assert "Cedar" in client.get(address_of(page)).text
    text = client.get(address_of(page, "csv")).text
    assert "Cedar" not in text
    assert {"1,,Name withheld,2025-01,1700,1650,,", '2,1,"\'=Aster, Alma",2025-03,2001,2100,Winter Open,'} < {
        *text.splitlines()
    }
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(client.get(address_of(page, "xlsx")).content))
    summary, months, players = (
        workbook.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in workbook.sheet_names
    )
    assert ["1. Another start rating, already on the opening list, for Name withheld."] in summary
    assert months[1] == ["2025-01", 6, 1, "83.3%", 0]
    assert [row[2] for row in players] == ["Name", "Name withheld", "=Aster, Alma"]


def test_the_job_keeps_no_name_and_an_erasure_ends_its_result(upload, client):
    page = upload(
        old=b"month,id,name,rating\n2025-03,3,Cedar,1700\n2025-03,4,Dahl,1600\n2025-03,99,Zorn,1500\n"
    )
    stored = str(list(Job.objects.values()))
    assert [name for name in ("1684", "Cedar", "Zorn", "Winter") if name in stored] == ["1684"]
    erase_player(SYSTEM, player(3))
    for address in (address_of(page), address_of(page, "csv")):
        assert notices(client.get(address, follow=True)) == [
            "This comparison is no longer kept. Compare the lists again."
        ]
    assert "Cedar" not in upload(old=b"month,id,name,rating\n2025-03,3,Cedar,1700\n").text


def test_a_result_is_its_officers_and_says_when_it_is_old(upload, client):
    page = upload(old=sheet({MARCH: AFTER}))
    assert "out of date" not in page.text
    withdraw_event(SYSTEM, cast.Event.objects.get(), "Not played")
    assert "out of date" in client.get(address_of(page)).text
    client.force_login(appoint_official(SYSTEM, "otis@example.org", "Otis Olm", ["officer"]).user)
    assert client.get(address_of(page)).url == reverse("compare_lists")
