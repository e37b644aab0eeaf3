"""Round robins with unrated players."""

from dataclasses import replace
from datetime import date

import pytest

from federation.rulebooks.terms import PART, SWISS, TEAM, UNRATED, Game
from tests.federation.rulebooks.season import (
    BOTH,
    FIDE,
    FSAA,
    LOSS,
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
    I,
    J,
    M,
    N,
    Season,
    round_robin,
    versus,
)  # fmt: skip

each_rulebook = pytest.mark.parametrize("rulebook", BOTH)
THREE = {A: 1600, B: 1500, C: 1400}


def ten_players(rulebook):
    """A scores 8, B and C 7, D and E 6, F 4, G 3, H 2, I and J 1."""
    season = Season(rulebook, {A: 2600, B: 2500, D: 2400, F: 2150, G: 2300, J: 2300})
    return season.play(round_robin(A, B, C, D, E, F, G, H, I, J, but={(A, J): LOSS, (B, E): LOSS}))


def value(season, player):
    """What the player's first game with A was worth to A."""
    return next(line.value for line in season.lines(A) if line.opponent == player)


@each_rulebook
def test_f8_21_25_58_the_ten_player_example_gives_its_temporary_ratings(rulebook):
    season = ten_players(rulebook)
    assert [season.notes(player)["temporary"] for player in (C, E, H, I)] == [
        {"average": 2348, "offset": "+100", "adjusted": 2350, "temporary": 2450},
        {"average": 2348, "offset": "+60", "adjusted": 2348, "temporary": 2408},
        {"average": 2348, "offset": "−198", "adjusted": 2342, "temporary": 2144},
        {"average": 2348, "offset": "−315.90", "adjusted": 2320, "temporary": 2004},
    ]


def test_f8_53_the_ten_player_example_gives_its_changes():
    season = ten_players(FIDE)
    changes = [season.calculation(player).change for player in (A, B, D, F, G, J)]
    assert changes == [690, 580, 660, 2960, -2320, -6320]


def test_f8_25_a_pool_of_one_round_robin_gives_the_temporary_rating():
    assert ten_players(FIDE).ratings(C, E, H, I) == [2450, 2408, 2144, 2004]


def test_s8_2_a_round_robin_enters_the_pool_at_the_opponents_values():
    assert ten_players(FSAA).ratings(C, H) == [2412, 2126]  # 20806 / 9 + 100 and 21112 / 9 - 220


@pytest.mark.parametrize(("rulebook", "rating"), [(FSAA, 1520), (FIDE, 1539)])
def test_f8_58_with_other_events_in_the_pool_fide_enters_the_games_at_the_players_own_average(
    rulebook, rating
):
    season = Season(rulebook, THREE).play(round_robin(A, N, B, C))  # Rc = 1500 + 125 / 3 x 3/4 = 1531
    assert season.play(versus(N, "10", 1500))[N].rating == rating


def test_s8_1_the_five_games_must_be_against_opponents_with_a_start_rating():
    played, four = round_robin(A, N, M, B, C, D), THREE | {D: 1300}
    assert Season(FIDE, four).play(played).result.games[N] == 5
    season = Season(FSAA, four).play(played)
    assert (season[N].rating, season.pool_games(N)) == (None, 5)
    assert season.play(versus(N, "0", 1500)).result.games == {N: 6}


@each_rulebook
def test_f8_53_a_temporary_rating_holds_in_its_own_event_only(rulebook):
    season = Season(rulebook, THREE).play(round_robin(A, N, B, C), round_robin(A, N, B, kind=SWISS))
    assert [line.value for line in season.lines(A) if line.opponent == N] == [1551, None]


@each_rulebook
def test_f8_58_a_double_round_robin_counts_every_game_but_moves_each_opponent_once(rulebook):
    season = Season(rulebook, THREE | {A: 2200}).play(round_robin(A, N, B, C, cycles=2))
    # Ru is 1771, so A moves by -29.
    assert season.notes(N)["temporary"] == {
        "average": 1731,
        "offset": "+40",
        "adjusted": 1721,
        "temporary": 1761,
    }


@each_rulebook
@pytest.mark.parametrize("rest", [None, "bye-0", "bye-1"])
def test_s1_10_the_rest_round_of_an_odd_field_is_no_missing_game_and_no_point(rulebook, rest):
    played = round_robin(A, N, B)
    rests = [Game(None, player, None, rest) for player in played.players if rest]
    assert value(Season(rulebook, THREE).play(replace(played, games=[*played.games, *rests])), N) == 1550


@each_rulebook
@pytest.mark.parametrize(
    "fields",
    [
        {"but": {(B, C): "+-"}},
        {"but": {(B, C): "W-L"}},
        {"but": {(B, C): None}},
        {"rounds": 6},
        {"scope": PART},
        {"kind": TEAM},
        {"elsewhere": True},
    ],
)
def test_s1_10_f6_4_anything_but_a_whole_individual_round_robin_is_rated_like_a_swiss(rulebook, fields):
    season = Season(rulebook, THREE).play(round_robin(A, N, B, C, **fields))
    assert season.reasons(A) == ["unrated_opponent", "", ""]
    assert [line.value for line in season.lines(N)] == [1600, 1500, 1400]


@each_rulebook
def test_s1_10_a_round_robin_without_a_rated_player_counts_for_nobody(rulebook):
    assert Season(rulebook).play(round_robin(A, B, C, D)).result.changed == {}


def test_s8_7_a_temporary_rating_is_raised_to_1000_and_nobody_is_struck_out():
    assert value(Season(FSAA, THREE).play(round_robin(A, B, C, N)), N) == 1000


def test_f6_1_a_scoreless_newcomer_is_struck_out_and_the_points_are_recounted():
    season = Season(FIDE, THREE).play(round_robin(A, N, B, C, M))
    assert (season[M], season.reasons(M)) == (UNRATED, ["struck_out"] * 4)
    assert season.reasons(A) == season.reasons(N) == ["", "", "", "struck_out"]
    assert value(season, N) == 1551


def test_f6_1_if_no_unrated_player_remains_the_rest_is_rated_like_a_swiss():
    assert Season(FIDE, THREE).play(round_robin(A, B, C, N)).ratings(A, B, C) == [1612, 1500, 1388]


def test_f6_1_players_are_struck_out_only_once():
    season = Season(FIDE, THREE).play(round_robin(A, B, C, N, M))
    assert season.reasons(A) == ["", "", "", "struck_out"]
    assert value(season, N) == 300  # Ra 1300, Ru 700, Rc 900
    assert season.reasons(N) == ["scoreless"] * 3 + ["struck_out"]


@pytest.mark.parametrize("earlier", ["=", "====="])
def test_f6_1_a_player_with_a_pool_or_a_current_rating_is_not_struck_out(earlier):
    season = Season(FIDE, THREE).play(versus(N, earlier, 1500))
    season.play(round_robin(A, B, C, N, first_day=date(2025, 1, 20)))
    assert (season.reasons(N), value(season, N)) == (["", "", ""], 300)


def test_f8_25_a_player_who_has_lost_their_start_rating_is_rated_here_and_gets_no_temporary_one():
    season = Season(FIDE, THREE | {D: 1000}).play(versus(D, "0", 1000))
    season.play(round_robin(D, A, B, C, cycles=2, first_day=date(2025, 1, 20)))
    assert (value(season, D), season[D].rating) == (1000, 1620)


def test_s5_1_1_an_unrated_guest_has_a_temporary_rating_for_the_others():
    season = Season(FSAA, THREE).play(round_robin(A, N, B, C, guests={N: None}))
    assert (value(season, N), season[N]) == (1551, UNRATED)
