from datetime import date

from django.db import connection
from django.test.utils import CaptureQueriesContext

from federation.acts import SYSTEM
from ratings.corrections.acts.corrections import correct_opening_rating
from ratings.models import Period
from ratings.release.inputs import Inputs
from ratings.release.ledger import Ledger
from ratings.release.replay import apply_corrections
from ratings.runtime.schedule import do_what_is_due
from ratings.statistics.monthly import (
    computed_statistics,
    fill_statistics,
    month_statistics,
    scores_by_difference,
    stored_statistics,
)
from tests import cast
from tests.cast import FEBRUARY, JANUARY, MARCH

ROWS = [
    (1, 1, 1, 1699, 0, 2, 30),
    (2, 2, 2, 1600, 0, 2, 30),
    (3, 3, 3, 1400, 0, 0, 30),
    (4, None, 4, 2000, 0, 0, 15),
]
CALCULATIONS = [
    (
        1,
        1,
        1700,
        [
            (1, 2, "w", 2, 1600, 64, ""),
            (2, -5, "b", 1, 2300, 8, ""),
            (3, 7, "w", 2, None, None, "unrated_opponent"),
        ],
    ),
    (1, 2, 1600, [(1, 1, "b", 0, 1700, 36, ""), (2, None, "", 2, None, None, "bye")]),
    (1, 7, None, [(3, 1, "b", 0, 1700, None, "")]),
]


def test_a_month_counts_each_game_once_and_scores_from_the_stronger_side():
    assert month_statistics(iter(ROWS), iter(CALCULATIONS)) == {
        "listed": 4,
        "active": 3,
        "rating_sum": 4699,
        "distribution": [[1400, 1], [1600, 2]],
        "games": 3,
        "predictions": 3,
        "squared_error": 36**2 + 36**2 + 42**2,
        "by_difference": [[100, 2, 128, 200], [500, 1, 92, 50]],
    }


def test_months_add_up_to_percentages():
    draw = [(2, 1, 1720, [(1, -1, "w", 1, 1600, 66, "")])]
    months = [month_statistics([], CALCULATIONS), month_statistics([], draw)]
    assert scores_by_difference(months) == [(100, 65, 83), (500, 92, 50)]


def release_march(event, clock):
    cast.approved(event)
    clock(date(2025, 3, 6))
    cast.publish(MARCH)


def test_the_job_stores_the_same_statistics_as_a_replay_computes(event, clock):
    release_march(event, clock)
    do_what_is_due()
    stored = stored_statistics(cast.standard())
    assert {month: statistics["games"] for month, statistics in stored.items()} == {
        JANUARY: 0,
        FEBRUARY: 0,
        MARCH: 6,
    }
    inputs = Inputs.from_json(Period.objects.get(month=MARCH).run.inputs)
    assert computed_statistics(Ledger(cast.standard(), FEBRUARY).advance(inputs)) == stored[MARCH]


def test_a_correction_brings_new_statistics(officer):
    fill_statistics()
    assert stored_statistics(cast.standard())[JANUARY]["rating_sum"] == 10100
    correct_opening_rating(officer, cast.standard(), cast.player(1), 2060, "Mistyped")
    apply_corrections(SYSTEM)
    fill_statistics()
    assert stored_statistics(cast.standard())[JANUARY]["rating_sum"] == 10160


def test_the_page_reads_only_the_stored_statistics(event, clock, client):
    release_march(event, clock)
    assert "There are no statistics yet." in client.get("/statistics/").text
    fill_statistics()
    with CaptureQueriesContext(connection) as queries:
        page = client.get("/statistics/standard/")
    assert [
        each for each in queries if "ratings_entry" in each["sql"] or "ratings_calculation" in each["sql"]
    ] == []
    assert page.context["games"] == [(FEBRUARY, 0), (MARCH, 6)]
    assert page.context["means"][0] == (JANUARY, 1683)
    assert page.text.count('role="img"') == 5
