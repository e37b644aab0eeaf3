"""A player with a current rating."""

from datetime import date

import pytest

from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import MATCH, PART, ROUND_ROBIN, SWISS, TEAM, UNRATED, Line
from tests.federation.rulebooks.season import (
    BOTH,
    DRAW,
    FIDE,
    FSAA,
    LOSS,
    OPENING,
    WIN,
    A,
    B,
    C,
    N,
    Season,
    event,
    rated,
    versus,
)  # fmt: skip

IN_JANUARY = {"first_day": date(2025, 1, 20)}


def test_s7_4_f8_55_the_change_is_k_times_the_score_less_the_expected_score():
    season = Season(FIDE, {A: 1600, B: 1500, C: 1800}).play(event((A, B, WIN), (C, A, DRAW)))
    assert season.lines(A) == [Line(1, B, "w", 2, 1500, 64, ""), Line(2, C, "b", 1, 1800, 24, "")]
    assert season.calculation(A).change == 1240
    assert season.ratings(A, B, C) == [1612, 1493, 1795]


@pytest.mark.parametrize("rulebook", BOTH)
@pytest.mark.parametrize(("difference", "expected"), [(391, 91), (400, 92), (412, 92), (900, 92)])
def test_f8_54_a_difference_counts_as_400_at_most(rulebook, difference, expected):
    season = Season(rulebook, {A: 1200 + difference, B: 1200}).play(event((A, B, DRAW)))
    assert [season.calculation(player).expected for player in (A, B)] == [expected, 100 - expected]


@pytest.mark.parametrize(("rulebook", "k", "ratings"), [(FSAA, 30, [1534, 1502]), (FIDE, 10, [1535, 1501])])
def test_f8_57_half_a_point_of_change_goes_up(rulebook, k, ratings):
    season = Season(rulebook, {A: rated(1535, k), B: rated(1500, k)})  # A draw is worth 0.05 K.
    assert season.play(event((A, B, DRAW), kind=TEAM)).ratings(A, B) == ratings


def test_f8_57_the_change_is_rounded_once_a_month_not_per_event():
    season = Season(FIDE, {A: 1500}).play(versus(A, "=", 1511), versus(A, "=", 1511))
    assert [found.change for found in season.calculations(A)] == [40, 40]
    assert season[A].rating == 1501


def test_s1_4_rating_and_k_are_those_of_the_first_day_and_the_change_goes_to_the_current_rating():
    season = Season(FSAA, {A: 1790, B: 1790}).play(versus(A, "1", 1790))
    assert season[A][:2] == (1805, 15)
    season.play(event((A, B, WIN), first_day=date(2025, 2, 4)))
    assert season.ratings(A, B) == [1820, 1775]


def test_s1_4_an_event_that_starts_on_the_lists_date_uses_that_list():
    season = Season(FSAA, {A: 1790, B: 1790}).play(versus(A, "1", 1790))
    season.play(event((A, B, WIN), first_day=date(2025, 2, 5)))
    assert season.ratings(A, B) == [1812, 1776]  # 15 x 0.48 and 30 x -0.48


def test_f8_4_without_a_start_rating_the_current_one_is_used_but_not_for_the_opponents():
    season = Season(FIDE, {A: 1500}).play(versus(N, "=====", 1500))
    season.play(event((N, A, WIN), **IN_JANUARY))
    assert season.ratings(N, A) == [1520, 1500]
    assert (season.notes(N), season.reasons(A)) == ({"current_rating": {}}, ["unrated_opponent"])


@pytest.mark.parametrize(("rating", "k"), [(1799, 30), (1800, 15)])
def test_s7_2_k_is_30_below_1800_and_15_from_there(rating, k):
    assert Season(FSAA, {A: rated(rating, 0, games=5, peak=2400)}).play(juniors={A})[A].k == k


@pytest.mark.parametrize(
    ("peak", "games", "junior", "k"),
    [
        (2400, 5, True, 10), (2400, 100, False, 10), (2399, 100, False, 20),
        (2299, 100, True, 40), (2300, 100, True, 20), (2300, 29, True, 40),
        (2000, 29, False, 40), (2000, 30, False, 20),
    ],
)  # fmt: skip
def test_f8_56_k_is_the_first_line_that_fits_on_every_list(peak, games, junior, k):
    season = Season(FIDE, {A: rated(2000, 0, games, peak)})
    assert season.play(juniors={A} if junior else ())[A].k == k


def test_f8_56_k_stays_10_once_a_list_has_shown_2400():
    season = Season(FIDE, {A: 2390})
    assert season.play(versus(A, "1", 2390))[A][:2] == (2400, 10)
    assert season.play(versus(A, "00", 2400))[A][:2] == (2390, 10)


def test_f8_56_the_games_behind_a_first_rating_count_towards_the_thirty():
    season = Season(FIDE).play(versus(N, "=" * 9, 1500))
    assert season.play(versus(N, "=" * 20, 1500))[N][:3] == (1500, 40, 29)
    assert season.play(versus(N, "1", 1500))[N][:3] == (1520, 20, 30)


def test_f8_56_a_junior_is_under_18_on_the_lists_date_or_turns_18_that_year_if_only_the_year_is_known():
    march = date(2025, 3, 1)
    assert Rules.always(FIDE).of_list(march).juniors_born_after(march) == (date(2007, 3, 1), 2006)


def favourite(rulebook, *games, **fields):
    """A is expected to score 0.92 a game."""
    return Season(rulebook, {A: 2000, B: 1500, C: 1500}).play(event(*games, **fields))


@pytest.mark.parametrize("kind", [SWISS, ROUND_ROBIN])
def test_s7_5_a_winner_loses_no_points_but_the_games_count_and_the_opponents_are_rated(kind):
    season = favourite(FSAA, (A, B, WIN), (A, C, DRAW), (B, C, DRAW), kind=kind)
    assert season.ratings(A, B, C) == [2000, 1498, 1513]
    assert season.notes(A) == {"winner": {"change": "−5.10"}}
    assert (season.result.games[A], season[A].last_active) == (2, season.month)


def test_s7_5_a_joint_winner_loses_no_points():
    assert favourite(FSAA, (A, B, DRAW), (A, C, DRAW), (B, C, DRAW))[A].rating == 2000


def test_s7_5_half_a_point_behind_is_no_winner():
    assert favourite(FSAA, (A, B, DRAW), (A, C, DRAW), (B, C, WIN))[A].rating == 1987


def test_s7_5_a_winner_keeps_a_gain():
    assert favourite(FSAA, (A, B, WIN), (A, C, WIN))[A].rating == 2002


@pytest.mark.parametrize("unplayed", [(None, "bye-1"), (None, "+"), (C, "+-")])
def test_s7_5_byes_and_forfeits_count_towards_winning(unplayed):
    assert favourite(FSAA, (A, B, LOSS), (A, *unplayed))[A].rating == 2000
    assert favourite(FSAA, (A, B, DRAW), (B, *unplayed))[A].rating == 1994


def test_s7_5_a_guest_can_be_the_winner():
    assert favourite(FSAA, (A, B, DRAW), (101, C, WIN), guests={101: None})[A].rating == 1994


def test_s7_5_the_arbiters_answer_says_who_won():
    assert favourite(FSAA, (A, B, LOSS), winners=frozenset({A}))[A].rating == 2000
    assert favourite(FSAA, (A, B, DRAW), winners=frozenset({B}))[A].rating == 1994


def test_s7_5_only_the_event_that_was_won_is_spared():
    season = Season(FSAA, {A: 2000, B: 1500}).play(event((A, B, DRAW)), versus(A, "1", 2000))
    assert season[A].rating == 2008


@pytest.mark.parametrize("fields", [{"kind": TEAM}, {"kind": MATCH}, {"scope": PART}, {"elsewhere": True}])
def test_s7_5_points_make_no_winner_in_a_team_event_a_match_a_part_or_elsewhere(fields):
    assert favourite(FSAA, (A, B, DRAW), **fields)[A].rating == 1994


def test_s5_2_5_the_officer_marks_the_winner_of_an_event_elsewhere():
    assert favourite(FSAA, (A, B, DRAW), elsewhere=True, winners=frozenset({A}))[A].rating == 2000


def test_f8_55_under_fide_a_winner_can_lose_points():
    assert favourite(FIDE, (A, B, WIN), (A, C, DRAW))[A].rating == 1993


@pytest.mark.parametrize(
    ("before", "notes"), [(1015, {}), (1014, {"raised_to_floor": {"rating": 999, "floor": 1000}})]
)
def test_s7_6_a_rating_below_1000_is_raised_to_it(before, notes):
    season = Season(FSAA, {A: before}).play(versus(A, "0", before))
    assert (season[A].rating, season.notes(A)) == (1000, notes)


def test_f7_21_below_1000_a_player_is_unrated_and_starts_afresh():
    season = Season(FIDE, {A: 1010, B: rated(1009, 20, peak=1500)})
    season.play(versus(A, "0", 1010), versus(B, "0", 1009))
    assert season[B] == UNRATED
    assert [row[2:4] for row in season.rows()] == [(A, 1000)]
    assert season.notes(B) == {"below_floor": {"rating": 999, "floor": 1000}}


def test_s3_2_an_adopted_rating_is_both_start_and_current_rating():
    season = Season(FSAA, {A: 1700}).play(event((N, A, WIN), adoptions={N: 1900}))
    assert season.ratings(N, A) == [1904, 1693]  # 15 x 0.24 and 30 x -0.24
    assert season.notes(N) == {"adopted": {"rating": 1900}}


def test_s3_2_an_adopted_rating_is_on_no_list_until_a_game_has_counted():
    season = Season(FSAA, {A: 1700}).play(event((N, A, "+-"), kind=TEAM, adoptions={N: 1900}))
    assert season.ranks() == {A: 1}


def test_s3_2_the_adopted_rating_is_the_start_rating_until_a_list_in_force_has_the_player():
    season = Season(FSAA).play(versus(N, "1", 1500, adoptions={N: 1500}))
    season.play(versus(N, "1", 1500, adoptions={N: 1500}, **IN_JANUARY))
    assert (season.calculation(N).rating, season[N].rating) == (1500, 1530)
    season.play(versus(N, "1", 1530, adoptions={N: 1500}))
    assert (season.calculation(N).rating, season[N].rating) == (1530, 1545)


def test_s3_2_a_rating_is_adopted_only_once():
    season = Season(FSAA).play(versus(N, "=", 1100, adoptions={N: 1100})).play(resets={N: None})
    season.play(versus(N, "=", 1100, adoptions={N: 1100}))
    assert (season[N].rating, season.pool_games(N)) == (None, 1)


def test_s12_an_old_low_rating_is_set_to_1200_without_making_the_player_active():
    season = Season(FSAA, {A: 1100}).play(resets={A: 1200})
    assert (season[A].rating, season[A].k, season[A].last_active) == (1200, 30, OPENING)
    assert season.notes(A) == {"reset": {"before": 1100, "rating": 1200}}


def test_s12_an_old_low_rating_can_be_given_up_for_a_new_first_rating():
    season = Season(FSAA, {A: 1100}).play(resets={A: None})
    assert (season[A], season.notes(A)) == (UNRATED, {"reset_unrated": {"before": 1100}})
    assert season.play(versus(A, "=====", 1600))[A][:3] == (1600, 30, 5)
