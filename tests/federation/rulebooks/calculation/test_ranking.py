"""The list: games, activity and rank."""

from datetime import date

import pytest

from federation.rulebooks.terms import ACTIVITY, SWISS, TEAM
from tests.federation.rulebooks.season import (
    BOTH,
    DRAW,
    FIDE,
    FSAA,
    WIN,
    A,
    B,
    C,
    D,
    N,
    Season,
    event,
    rated,
    versus,
)  # fmt: skip

each_rulebook = pytest.mark.parametrize("rulebook", BOTH)


def long_absent(rulebook):
    standing = rated(1500, {FSAA: 30, FIDE: 20}[rulebook], last_active=date(2020, 1, 1))
    return Season(rulebook, {A: standing, B: standing})


def test_f7_12_a_row_shows_this_lists_counted_games_or_the_whole_pool_behind_a_first_rating():
    season = Season(FIDE, {A: 1600, B: 1400}).play(versus(N, "===", 1500), versus(B, "=", 1400))
    season.play(versus(N, "==", 1500), versus(A, "1=", 1600), event((A, B, "+-")))
    assert season.rows() == [
        (1, 1, A, 1610, 10, 2, 20),
        (2, 2, N, 1500, None, 5, 40),
        (3, 3, B, 1400, 0, 0, 20),
    ]


@each_rulebook
def test_s4_1_f7_23_a_game_or_a_first_rating_keeps_a_player_active_for_twelve_lists(rulebook):
    season = Season(rulebook, {A: 1600, B: 1400}).play(versus(A, "=", 1600), versus(N, "=====", 1500))
    assert season.rest(10).ranks() == {A: 1, N: 2, B: 3}
    assert season.rest(1).ranks() == {A: 1, N: 2, B: None}  # The opening list has dropped out.
    assert season.rest(1).ranks() == {A: None, N: None, B: None}


@each_rulebook
def test_s4_2_an_inactive_player_keeps_their_rating_and_is_rated_with_it_on_returning(rulebook):
    season = long_absent(rulebook).play(versus(A, "=", 1500))
    assert (season.ratings(A, B), season.ranks()) == ([1500, 1500], {A: 1, B: None})


@each_rulebook
def test_s4_1_a_game_that_does_not_count_keeps_nobody_active(rulebook):
    assert long_absent(rulebook).play(event((A, N, WIN))).ranks() == {A: None, B: None}


@pytest.mark.parametrize("game", [(A, B, "+-"), (B, A, "-+"), (A, None, "+")])
def test_s4_4_a_forfeit_win_in_a_team_event_keeps_a_player_active(game):
    season = long_absent(FSAA).play(event(game, kind=TEAM))
    assert season.rows() == [(1, 1, A, 1500, 0, 0, 30), (2, None, B, 1500, 0, 0, 30)]
    assert season.notes(A) == {"forfeit_activity": {}}


@pytest.mark.parametrize(
    ("rulebook", "game", "fields"),
    [
        (FSAA, (A, B, "+-"), {"kind": SWISS}),
        (FSAA, (A, B, "+-"), {"kind": TEAM, "elsewhere": True}),
        (FSAA, (A, B, "--"), {"kind": TEAM}),
        (FSAA, (A, None, "bye-1"), {"kind": TEAM}),
        (FIDE, (A, B, "+-"), {"kind": TEAM}),
    ],
)
def test_s4_4_no_other_unplayed_game_keeps_a_player_active(rulebook, game, fields):
    assert long_absent(rulebook).play(event(game, **fields)).ranks() == {A: None, B: None}


def test_s4_3_a_game_reported_for_activity_only_keeps_a_player_active_and_is_not_rated():
    season = long_absent(FSAA).play(event((A, N, DRAW), (B, None, "-"), kind=TEAM, scope=ACTIVITY))
    assert season.rows() == [(1, 1, A, 1500, 0, 0, 30), (2, None, B, 1500, 0, 0, 30)]
    assert (season.reasons(A), season.pool_games(N)) == (["activity_only"], 0)


def test_f7_23_under_fide_only_a_counted_game_keeps_a_player_active():
    season = long_absent(FIDE).play(event((A, B, WIN), kind=TEAM, scope=ACTIVITY))
    assert season.ranks() == {A: None, B: None}


@each_rulebook
def test_s11_2_equal_ratings_share_a_rank(rulebook):
    assert Season(rulebook, {A: 1400, B: 1500, C: 1500, D: 1501}).play().ranks() == {D: 1, B: 2, C: 2, A: 4}


def test_s11_1_inactive_players_take_no_rank_and_come_last():
    season = Season(FSAA, {A: rated(2000, 15, last_active=None), B: 1500}).play()
    assert [row[:3] for row in season.rows()] == [(1, 1, B), (2, None, A)]


def test_s1_4_a_former_member_is_rated_but_not_listed_and_takes_no_rank():
    season = Season(FSAA, {A: 1500, B: 1500}).play(event((A, B, WIN)))
    assert (season[A].rating, season.rows(unlisted={A})) == (1515, [(1, 1, B, 1485, -15, 1, 30)])
