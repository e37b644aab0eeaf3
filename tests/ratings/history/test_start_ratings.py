"""An event of 2 to 4 January 2025 starts from December's list, which is before the opening list."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps

from federation.acts import SYSTEM
from federation.rulebooks.terms import Standing
from players.models import UsedStartList
from players.standings import standings_on, store_standings
from ratings.corrections.acts.corrections import correct_opening_rating, correct_report
from ratings.corrections.acts.merging import merge_players, undo_merge
from ratings.lists.editions import find_edition
from ratings.models import Calculation, Edition
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from tests import cast
from tests.cast import FEBRUARY, JANUARY, MARCH, player, publish, ratings, standard
from tests.ratings.history.past import DECEMBER, load, take_back
from tournaments.admission.verdicts import judge_event
from tournaments.models import Report
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import admit

pytestmark = pytest.mark.usefixtures("office")
DAYS = {"first_day": date(2025, 1, 2), "last_day": date(2025, 1, 4)}


def past(month="2024-12", **changed):
    figures = {1: 1900, 2: 1850, 3: 1650, 4: 1550, 5: 1450} | {
        int(key[1:]): each for key, each in changed.items()
    }
    return load("".join(f"{month},{key},{rating}\n" for key, rating in figures.items()), "month,id,rating\n")


@pytest.fixture
def approve(clock):
    def approve(**file):
        clock(date(2025, 1, 6))
        report = cast.submitted(cast.register(**DAYS), **file)
        admit(SYSTEM, report, blanket="It began before our lists")
        clock(date(2025, 3, 6))
        return Report.objects.get(pk=report.pk)

    return approve


def started_from():
    """By id, as the released February list has it."""
    run = standard().periods.get(month=FEBRUARY).run
    rows = Calculation.objects.filter(run=run).exclude(report=None)
    return {int(key): rating for key, rating in rows.values_list("player__national_id", "rating")}


def replay():
    correct_opening_rating(
        SYSTEM, standard(), player(6), ratings(find_edition(standard(), JANUARY))[6] + 1, "A slip"
    )
    apply_corrections(SYSTEM)


def test_an_approved_event_takes_the_list_in_force_even_if_it_is_loaded_later(approve):
    approve()
    past("2024-01", p1=1111)
    imported = past("2024-07")
    assert "Approved reports that are not rated yet, whose start ratings may change: 1." in imported.lines
    publish(FEBRUARY)
    assert started_from() == {1: 1900, 2: 1850, 3: 1650, 4: 1550}


@pytest.mark.parametrize("had_history", [False, True])
def test_no_change_of_history_moves_what_was_released_even_in_a_replay(approve, had_history):
    if had_history:
        past()
    report = approve()
    publish(MARCH)
    before = started_from(), standings_on(standard(), MARCH, [player(key).pk for key in (1, 2, 3, 4)])
    assert before[0][1] == (1900 if had_history else 2000)
    for change in (lambda: past(p1=2500, p2=0), lambda: past("2024-11", p3=900), take_back, past):
        editions = Edition.objects.count()
        change()
        assert (verify(standard()), Edition.objects.count()) == ([], editions)
        replay()
        assert (started_from(), standings_on(standard(), MARCH, before[1].keys())) == before
        assert Preview(Report.objects.get(pk=report.pk)).start_ratings[player(1).pk] == before[0][1]
    assert verify(standard()) == []


def test_a_corrected_opening_rating_still_reaches_an_event_that_started_from_the_opening_list(approve):
    approve()
    publish(FEBRUARY)
    past()
    correct_opening_rating(SYSTEM, standard(), player(1), 2020, "A slip")
    apply_corrections(SYSTEM)
    assert (started_from()[1], verify(standard())) == (2020, [])


def test_a_player_whom_a_correction_brings_in_starts_from_the_history_as_it_is_then(approve):
    past()
    report = approve()
    publish(FEBRUARY)
    past(p1=2222, p5=1444)
    correct_report(SYSTEM, cast.draft(report.event, ids=(1, 2, 3, 5)), "Another player")
    apply_corrections(SYSTEM)
    past(p5=1333)
    assert (started_from(), verify(standard())) == ({1: 1900, 2: 1850, 3: 1650, 5: 1444}, [])


def test_a_merge_brings_the_duplicate_s_past_rating_and_its_undoing_takes_it_away(approve):
    past(p500=1234)
    approve(ids=(1, 2, 3, 7))
    publish(FEBRUARY)
    assert started_from()[7] is None
    merge_players(SYSTEM, player(7), player(500), "Her old id")
    apply_corrections(SYSTEM)
    report = Report.objects.get()
    assert (Preview(report).start_ratings[player(7).pk], verify(standard())) == (1234, [])
    with_her = ratings(find_edition(standard()))[3]
    past(p500=1999)
    assert (Preview(report).start_ratings[player(7).pk], verify(standard())) == (1234, [])
    undo_merge(SYSTEM, player(500), "Not hers")
    apply_corrections(SYSTEM)
    assert player(7).pk not in Preview(report).start_ratings
    assert (ratings(find_edition(standard()))[3] != with_her, verify(standard())) == (True, [])


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_k_is_the_rules_and_the_opening_list_says_what_the_file_does_not():
    cast.import_register(
        SYSTEM, standard(), JANUARY, b"id,name,rating,total_games,peak\n1,Aster,2000,99,2410\n2,Birch,1900,9,"
    )
    load(
        "2024-12,1,1990,\n2024-12,2,1890,\n2024-12,3,1690,\n2024-12,4,1590,\n2024-12,5,1490,40",
        "month,id,rating,k\n",
    )
    december = standings_on(standard(), DECEMBER)
    assert [december[player(key).pk].k for key in range(1, 6)] == [10, 40, 40, 20, 40]


@pytest.mark.parametrize(("month", "fails"), [("2024-01", False), ("2023-12", True)])
def test_a_past_list_of_over_a_year_before_the_event_needs_an_exception(month, fails):
    past(month)
    blocking = [each.finding.check for each in judge_event(cast.register(**DAYS)) if each.blocks]
    assert blocking == ["old_start_list"] * fails


@pytest.mark.parametrize("is_swapped", [False, True])
def test_earlier_lists_of_older_releases_become_past_lists_and_replay_as_they_did(approve, is_swapped):
    """There, a kept player had the duplicate's earlier rating only if the merge swapped their standings."""
    kept, duplicate = (player(7), player(5)) if is_swapped else (player(4), player(5))
    merge_players(SYSTEM, kept, duplicate, "One person")
    apply_corrections(SYSTEM)
    holder = kept if is_swapped else duplicate
    then = {player(1).pk: 1900, player(2).pk: 1850, player(3).pk: 1650, holder.pk: 1450}
    load(
        "".join(
            f"2024-12,{key},{rating}\n"
            for key, rating in zip((1, 2, 3, holder.national_id), then.values(), strict=True)
            if key != "5"
        ),
        "month,id,rating\n",
    )
    approve(ids=(1, 2, 3, int(kept.national_id)))
    publish(FEBRUARY)
    standard().past_lists.all().delete()
    store_standings(
        standard(),
        DECEMBER,
        {key: Standing(each, 15 if each >= 1800 else 30) for key, each in then.items()},
        JANUARY,
    )
    import_module("ratings.migrations.0016_earlier_lists_become_past_lists").to_past_lists(apps, None)
    [past_list] = standard().past_lists.all()
    assert (past_list.is_published, past_list.entries.get(rating=1450).player) == (False, duplicate)
    assert (UsedStartList.objects.exists(), verify(standard())) == (not is_swapped, [])
