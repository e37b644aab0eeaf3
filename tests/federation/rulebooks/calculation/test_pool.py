"""A player without a current rating."""

from datetime import date

import pytest

from federation.rulebooks.terms import PART, UNRATED, Standing
from tests.federation.rulebooks.season import BOTH, FIDE, FSAA, WIN, A, B, N, Season, event, versus

each_rulebook = pytest.mark.parametrize("rulebook", BOTH)


def part(scores, event=1000):
    return versus(N, scores, 1500, scope=PART, event=event)


@each_rulebook
def test_s3_5_f7_14_a_first_rating_needs_five_games(rulebook):
    season = Season(rulebook).play(versus(N, "====", 1500))
    assert (season[N].rating, season.rows()) == (None, [])
    season.play(versus(N, "=", 1500))
    k = {FSAA: 30, FIDE: 40}[rulebook]
    assert season[N] == Standing(1500, k, total_games=5, peak=1500, last_active=season.month, pool=())


def test_s8_1_a_first_rating_needs_half_a_point():
    season = Season(FSAA).play(versus(N, "00000", 2000))
    assert season[N].rating is None
    assert season.play(versus(N, "=", 2000))[N].rating == 1599  # dp(0.08) = -401


@each_rulebook
@pytest.mark.parametrize(("scores", "rating"), [("11=00", 1500), ("11100", 1520), ("11111", 1600)])
def test_s8_3_4_f8_22_23_each_half_point_above_half_adds_20(rulebook, scores, rating):
    assert Season(rulebook).play(versus(N, scores, 1500))[N].rating == rating


@each_rulebook
@pytest.mark.parametrize(("scores", "rating"), [("11000", 1428), ("=0000", 1134), ("10000000", 1178)])
def test_s8_5_f8_24_below_half_the_table_gives_the_difference(rulebook, scores, rating):
    assert Season(rulebook).play(versus(N, scores, 1500))[N].rating == rating


def test_f8_3_six_and_a_half_of_twelve_against_2184_17_gives_2204():
    season = Season(FIDE).play(versus(N, "100", 2220), versus(N, "11100", 2150), versus(N, "11=0", 2200))
    values = season.notes(N)["first_rating"]
    assert [values[name] for name in ("points", "games", "mean", "offset")] == ["6½", 12, "2184.17", "+20"]
    assert season[N].rating == 2204


@each_rulebook
@pytest.mark.parametrize(("last", "rating"), [(1502, 1500), (1503, 1501)])
def test_s8_6_the_mean_is_exact_and_the_first_rating_is_rounded_once(rulebook, last, rating):
    assert Season(rulebook).play(versus(N, "=====", 1500), versus(N, "=", last))[N].rating == rating


@each_rulebook
def test_s8_6_the_first_rating_waits_for_all_the_months_events(rulebook):
    season = Season(rulebook).play(versus(N, "11111", 1500), versus(N, "00000", 1700))
    assert (season[N].rating, season.result.games) == (1600, {N: 10})


@pytest.mark.parametrize(
    ("rulebook", "lists_later", "rating", "pool_games"),
    [(FSAA, 23, 1500, 0), (FSAA, 24, None, 1), (FIDE, 25, 1500, 0), (FIDE, 26, None, 1)],
)
def test_s3_4_f7_14c_games_leave_the_pool_after_24_or_26_lists(rulebook, lists_later, rating, pool_games):
    season = Season(rulebook).play(versus(N, "====", 1500)).rest(lists_later - 1).play(versus(N, "=", 1500))
    assert (season[N].rating, season.pool_games(N)) == (rating, pool_games)


def test_f7_14_a_pool_that_has_not_grown_gives_no_rating():
    season = Season(FIDE).play(versus(N, "=0000", 1000)).play(versus(N, "=====", 1100))
    season.rest(25)  # The first event has left, and the second alone would give 1100.
    assert (season[N].rating, season.pool_games(N)) == (None, 5)


def test_s8_6_scoreless_events_are_kept():
    assert Season(FSAA).play(versus(N, "000", 1500)).play(versus(N, "11", 1500))[N].rating == 1428


def test_f6_1_a_scoreless_event_is_dropped_every_time_the_pool_is_empty():
    season = Season(FIDE).play(versus(N, "00", 1500)).play(versus(N, "0", 1500))
    assert (season[N], season.reasons(N), season.calculation(N).games) == (UNRATED, ["scoreless"], 0)
    season.play(versus(N, "=", 1500)).rest(25).play(versus(N, "0", 1500))
    assert (season[N], season.reasons(N)) == (UNRATED, ["scoreless"])


def test_f6_1_a_scoreless_event_counts_once_the_pool_has_games():
    assert Season(FIDE).play(versus(N, "11", 1500)).play(versus(N, "000", 1500))[N].rating == 1428


def test_f8_21_an_event_is_scoreless_if_its_only_points_are_from_games_that_do_not_count():
    season = Season(FIDE, {A: 1500}).play(event((A, N, WIN), (N, B, WIN), (N, None, "bye-1")))
    assert (season[N], season.reasons(N)) == (UNRATED, ["scoreless", "unrated_opponent", "bye"])


def test_s8_7_a_first_rating_below_1000_is_raised_to_it():
    season = Season(FSAA).play(versus(N, "11000", 1071))
    assert (season[N].rating, season.notes(N)["raised_to_floor"]) == (1000, {"rating": 999, "floor": 1000})


def test_f7_14_a_first_rating_below_1000_is_not_published_and_the_pool_stays():
    assert Season(FIDE).play(versus(N, "11000", 1072))[N].rating == 1000
    season = Season(FIDE).play(versus(N, "11000", 1071))
    assert (season[N].rating, season.pool_games(N), season.result.games) == (None, 5, {})
    assert season.play(versus(N, "1", 1071))[N][:3] == (1071, 40, 6)


def test_f7_21_who_has_lost_their_start_rating_collects_a_pool_and_is_still_rated_for_the_opponents():
    season = Season(FIDE, {A: 1000, B: 1000}).play(versus(A, "0", 1000))
    season.play(
        event((A, B, WIN), (A, B, WIN), (B, A, WIN), (B, A, WIN), (B, A, WIN), first_day=date(2025, 1, 20))
    )
    assert (season.ratings(A, B), season.pool_games(A)) == ([None, 1010], 5)


def test_f4_1_scoreless_parts_wait_and_enter_the_pool_once_the_newcomer_scores_in_that_event():
    season = Season(FIDE).play(part("00")).play(part("0"))
    assert (season.pool_games(N), season.reasons(N)) == (0, ["waiting"])
    season.play(part("11"))
    assert (season[N].rating, season[N].waiting, season.result.games) == (1428, (), {N: 5})


def test_f4_1_a_point_in_another_event_does_not_bring_in_the_waiting_parts():
    season = Season(FIDE).play(part("000")).play(part("1", event=2000))
    assert season.pool_games(N) == 1
    assert season.play(part("1"))[N].rating == 1428


@pytest.mark.parametrize(("lists_later", "pool_games"), [(25, 3), (26, 1)])
def test_f7_14c_waiting_parts_expire_like_the_pools_games(lists_later, pool_games):
    assert Season(FIDE).play(part("00")).rest(lists_later - 1).play(part("1")).pool_games(N) == pool_games


def test_s8_6_a_scoreless_part_is_kept_at_once():
    assert Season(FSAA).play(part("00")).pool_games(N) == 2
