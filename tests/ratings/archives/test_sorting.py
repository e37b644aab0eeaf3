from datetime import date

import pytest
from django.apps import apps

from federation.acts import SYSTEM
from ratings.archives import sorting
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.archives.acts.loading import load_archive
from tests.cast import GAMES, MARCH, results, standard
from tests.ratings.archives.zipped import (
    CROSSTABLE,
    PAST,
    VERA,
    event,
    file_named,
    open_names,
    say,
    sorted_archive,
    states,
)
from tournaments.models import Game, GrantedException, Report
from tournaments.readers import MAX_BYTES

pytestmark = pytest.mark.usefixtures("office")
DAYS = {"first_day": date(2025, 2, 14), "last_day": date(2025, 2, 16)}
CORRECTED = [*GAMES[:-1], (3, 3, 4, "1-0")]


def test_files_are_sorted_and_one_files_fault_stops_no_other():
    import_reports(SYSTEM, standard(), [("known", event(1))])
    sorted_archive(
        known=event(1),
        rated=event(2),
        past=results((1, 2, 3, ("Gone, Gerd", None, 1500)), clock=None, **PAST),
        stranger=event(3, (1, 2, 3, VERA)),
        letter=b"Dear officer",
        huge=b"x" * (MAX_BYTES + 1),
    )
    assert states() == {
        "known": "known",
        "rated": "rated",
        "past": "history",
        "stranger": "asking",
        "letter": "unreadable",
        "huge": "unreadable",
    }
    assert file_named("rated").month == MARCH
    assert "not a tournament report" in file_named("letter").faults[0]
    assert "too large" in file_named("huge").faults[0]
    assert [name.name for name in open_names()] == ["Visitor, Vera"]


def test_sorting_stores_nothing_outside_the_archive():
    def rows():
        models = (model for model in apps.get_models() if not model.__name__.startswith("Archive"))
        return {model: list(model.objects.values()) for model in models}

    archive = sorted_archive(one=event(1, (1, 2, 3, VERA)), past=results(**PAST))
    say(archive, strangers="new")
    before = rows()
    say(archive)
    assert states() == {"one": "rated", "past": "history"}
    assert rows() == before


def test_an_unforeseen_error_is_that_files_fault_alone(monkeypatch):
    match = sorting.match_players
    monkeypatch.setattr(
        sorting,
        "match_players",
        lambda lines, **options: 1 / 0 if lines[3].fide_id == "555" else match(lines, **options),
    )
    sorted_archive(good=event(1), bad=event(2, (1, 2, 3, VERA)))
    assert states() == {"good": "rated", "bad": "unreadable"}
    assert "ZeroDivisionError" in file_named("bad").faults[0]


def test_a_crosstable_says_what_it_needs_and_is_loaded_with_the_answers():
    archive = sorted_archive(**{"2025/Club_Cup.csv": CROSSTABLE})
    assert set(file_named("2025/Club_Cup.csv").needs) == {"name", "first_day", "last_day", "clock", "kind"}
    say(archive, {"2025/Club_Cup.csv": DAYS}, names_from_files=True, clock="5400+30", kind="round_robin")
    load_archive(SYSTEM, archive.pk)
    assert Report.objects.values_list("name", "first_day", "last_day", "kind", "clock", "state").get() == (
        "Club Cup",
        *DAYS.values(),
        "round_robin",
        "5400+30",
        "approved",
    )


def test_history_needs_only_a_name_and_days():
    archive = sorted_archive(cup=CROSSTABLE)
    say(archive, {"cup": {"name": "Cup", **PAST}})
    assert states() == {"cup": "history"}


def test_a_files_own_answer_comes_before_the_one_for_all_and_a_files_own_clock_stays():
    archive = sorted_archive(a=event(1, clock=None), b=event(2, clock=None), c=event(3, clock="2 hours"))
    say(archive, {"a": {"clock": "6000+30"}}, clock="5400+30")
    assert [file_named(name).details["clock"] for name in "abc"] == ["6000+30", "5400+30", "7200"]


@pytest.mark.parametrize(("order", "first_day"), [("dmy", "2024-03-05"), ("mdy", "2024-05-03")])
def test_one_answer_gives_the_order_of_day_and_month(order, first_day):
    archive = sorted_archive(old=results(first_day="05/03/2024", last_day="06/03/2024"))
    assert file_named("old").needs["first_day"] == ["2024-03-05", "2024-05-03"]
    say(archive, order_of_days=order)
    assert (file_named("old").details["first_day"], states()) == (first_day, {"old": "history"})


def test_a_last_day_before_the_files_first_is_asked_again():
    archive = sorted_archive(one=event(2))
    say(archive, {"one": {"last_day": date(2025, 1, 1)}})
    assert file_named("one").faults == ["The last day is before the first day."]


def test_a_failed_check_needs_a_reason_or_the_file_is_left_out():
    early = {"first_day": date(2025, 1, 2), "last_day": date(2025, 1, 4)}
    archive = sorted_archive(early=results(**early), no_clock=event(2, clock=None))
    assert [each["check"] for each in file_named("early").failures] == ["before_earliest_list"]
    say(archive, {"early": {"reason": "Old season"}, "no_clock": {"is_left_out": True}})
    assert states() == {"early": "rated", "no_clock": "left_out"}
    load_archive(SYSTEM, archive.pk)
    assert GrantedException.objects.values_list("check_name", "reason").get() == (
        "before_earliest_list",
        "Old season",
    )


def test_a_reason_covers_only_the_failure_that_was_shown():
    archive = sorted_archive(one=event(1, clock=None))
    say(archive, reasons={"minutes": "Nobody remembers"})
    assert states() == {"one": "rated"}
    say(archive, {"one": {"first_day": date(2025, 1, 2)}})
    assert [each["check"] for each in file_named("one").open_failures] == ["before_earliest_list"]
    assert states() == {"one": "asking"}


def test_a_grave_failure_allows_no_exception():
    archive = sorted_archive(blitz=results(clock="5 min"))
    say(archive, {"blitz": {"reason": "Please"}})
    assert "5 minutes" in file_named("blitz").faults[0]
    assert states() == {"blitz": "asking"}


@pytest.mark.parametrize("days", [DAYS, PAST])
def test_one_event_in_two_formats_comes_in_once(days):
    archive = sorted_archive(a_table=CROSSTABLE, b_report=results(**days), c_same=results(**days))
    say(archive, {"a_table": {"name": "Another name", **days}})
    assert (states()["a_table"], states()["c_same"]) == ("copy", "copy")
    load_archive(SYSTEM, archive.pk)
    assert states() == {"a_table": "copy", "b_report": "loaded", "c_same": "copy"}
    assert Game.objects.count() == len(GAMES)


@pytest.mark.parametrize("days", [DAYS, PAST])
@pytest.mark.parametrize("name", ["Winter Open", "Another name"])
def test_an_event_that_the_office_has_in_another_format_is_already_loaded(days, name):
    import_reports(SYSTEM, standard(), [("report", results(**days))])
    archive = sorted_archive(table=CROSSTABLE)
    say(archive, {"table": {"name": name, **days}}, kind="swiss")
    assert (states(), file_named("table").event.name) == ({"table": "known"}, "Winter Open")


@pytest.mark.parametrize("days", [DAYS, PAST])
@pytest.mark.parametrize("name", ["Winter Open", "Another name"])
def test_another_version_of_a_loaded_event_is_not_loaded(days, name):
    import_reports(SYSTEM, standard(), [("report", results(**days))])
    sorted_archive(other=results(games=CORRECTED, name=name, **days))
    assert states() == {"other": "asking"}
    assert "correct that event's report" in file_named("other").faults[-1]


def test_of_a_growing_event_the_fullest_file_is_loaded():
    sorted_archive(a_round_one=results(games=GAMES[:2]), b_whole=results())
    assert states() == {"a_round_one": "copy", "b_whole": "rated"}


def test_the_officer_chooses_between_two_versions():
    archive = sorted_archive(first=results(), second=results(games=CORRECTED, name="Winter Open, final"))
    assert file_named("first").faults == ["second has 5 of the same games. Leave out one of the two files."]
    assert states() == {"first": "asking", "second": "asking"}
    say(archive, {"first": {"is_left_out": True}})
    assert states() == {"first": "left_out", "second": "rated"}


def test_a_copy_takes_the_place_of_a_file_that_is_left_out():
    archive = sorted_archive(a=results(), b=results(city="Elsewhere"))
    say(archive, {"a": {"is_left_out": True}})
    assert states() == {"a": "left_out", "b": "rated"}


def test_two_sections_of_one_name_each_get_their_own():
    archive = sorted_archive(a=results(**PAST), b=results((5, 6, 7, 8), **PAST))
    assert set(file_named("b").needs) == {"name"}
    say(archive, {"b": {"name": "Winter Open B"}})
    assert states() == {"a": "history", "b": "history"}


def test_the_same_four_may_have_the_same_results_on_other_days():
    sorted_archive(a=results(), b=results(**PAST))
    assert states() == {"a": "rated", "b": "history"}
