"""Which games count, and for whom."""

from datetime import date

import pytest

from federation.rulebooks.terms import MATCH, SWISS, TEAM, UNRATED, Game, Line
from tests.federation.rulebooks.season import (
    BOTH,
    DRAW,
    FIDE,
    FSAA,
    LOSS,
    WIN,
    A,
    B,
    C,
    M,
    N,
    Season,
    event,
    versus,
)  # fmt: skip

each_rulebook = pytest.mark.parametrize("rulebook", BOTH)


def match(rulebook, *results, **fields):
    games = [(A, B, result) for result in results]
    return Season(rulebook, {A: 1500, B: 1500}).play(event(*games, kind=MATCH, **fields))


@each_rulebook
@pytest.mark.parametrize(
    ("opponent", "result", "reason"),
    [
        *[(B, result, "forfeit") for result in ("+-", "-+", "--")],
        *[(None, result, "forfeit") for result in ("+", "-")],
        *[(None, result, "bye") for result in ("bye-1", "bye-1/2", "bye-0")],
        *[(B, result, "no_move") for result in ("W-L", "L-W", "D-D", "D-L", "L-D", "L-L")],
        (B, "*", "unfinished"),
    ],
)
def test_s1_6_f5_1_a_game_that_was_not_played_never_counts(rulebook, opponent, result, reason):
    season = Season(rulebook, {A: 1500, B: 1700}).play(event((A, opponent, result)))
    assert season.reasons(A) == [reason]
    assert (season.result.changed, season.result.games) == ({}, {})


@pytest.mark.parametrize(
    ("result", "ratings"), [("1/2-0", [1500, 1490]), ("0-1/2", [1490, 1500]), ("0-0", [1490, 1490])]
)
def test_a_played_game_counts_with_the_scores_that_the_arbiter_gave(result, ratings):
    assert Season(FIDE, {A: 1500, B: 1500}).play(event((A, B, result))).ratings(A, B) == ratings


@each_rulebook
@pytest.mark.parametrize("kind", [SWISS, TEAM])
def test_s1_7_f6_32_a_game_between_rated_and_unrated_counts_for_the_unrated_alone(rulebook, kind):
    season = Season(rulebook, {A: 1500}).play(event((N, A, WIN), kind=kind))
    assert season.lines(A) == [Line(1, N, "b", 0, None, None, "unrated_opponent")]
    assert season.lines(N) == [Line(1, A, "w", 2, 1500, None, "")]
    assert (season[A].rating, season.pool_games(N)) == (1500, 1)


@each_rulebook
def test_s1_8_f8_52_a_game_between_two_unrated_players_counts_for_nobody(rulebook):
    season = Season(rulebook).play(event((N, M, DRAW)))
    assert season.reasons(N) == season.reasons(M) == ["unrated_opponent"]
    assert season.result.changed == {}


@each_rulebook
def test_s1_9_f6_6_a_match_counts_for_nobody_unless_both_have_a_start_rating(rulebook):
    season = Season(rulebook, {A: 1500}).play(event(*[(N, A, DRAW)] * 6, kind=MATCH))
    assert season.reasons(A) == season.reasons(N) == ["unrated_match"] * 6
    assert season.result.changed == {}


@each_rulebook
@pytest.mark.parametrize(
    ("results", "reasons"),
    [
        ([WIN, WIN, LOSS, LOSS], ["", "", "", ""]),
        ([WIN, WIN, DRAW, LOSS], ["", "", "", "match_decided"]),
        ([LOSS, LOSS, WIN], ["", "", "match_decided"]),
        (["+-", WIN, DRAW, LOSS], ["forfeit", "", "", "match_decided"]),
    ],
)
def test_f6_5_games_after_one_side_has_more_than_half_the_points_do_not_count(rulebook, results, reasons):
    season = match(rulebook, *results)
    assert season.reasons(A) == season.reasons(B) == reasons


def test_f6_5_a_match_is_decided_by_its_scheduled_games_not_the_reported_ones():
    assert match(FIDE, WIN, WIN, WIN, LOSS, rounds=6).ratings(A, B) == [1520, 1480]
    assert match(FIDE, WIN, WIN, WIN, LOSS, rounds=5).ratings(A, B) == [1530, 1470]


def test_n6_2_the_officer_can_let_a_matchs_late_games_count():
    assert match(FIDE, WIN, WIN, LOSS, late_games_count=True).ratings(A, B) == [1510, 1490]


@each_rulebook
def test_n5_1_the_officer_can_leave_out_a_single_game(rulebook):
    games = Game(1, A, B, WIN, left_out=True), Game(2, A, B, DRAW)
    season = Season(rulebook, {A: 1500, B: 1500}).play(event(*games))
    assert season.reasons(A) == season.reasons(B) == ["officer", ""]
    assert (season.ratings(A, B), season.result.games) == ([1500, 1500], {A: 1, B: 1})


def test_a_line_has_no_colour_where_the_report_gives_none():
    season = Season(FIDE, {A: 1500, B: 1500}).play(event(Game(None, A, B, WIN, colours_known=False)))
    assert season.lines(A) == [Line(None, B, "", 2, 1500, 50, "")]


def test_s5_1_1_a_guest_counts_at_their_recognised_rating_and_gets_none_of_their_own():
    season = Season(FSAA, {A: 1500}).play(versus(A, "1", 1700))
    assert [row[2:4] for row in season.rows()] == [(A, 1523)]  # 30 x 0.76
    assert season.result.changed.keys() == {A}


def test_s5_1_1_a_guest_without_a_rating_is_an_unrated_opponent_and_has_no_pool():
    season = Season(FSAA, {A: 1500}).play(versus(A, "0", None))
    assert (season.reasons(A), season.result.changed) == (["unrated_opponent"], {})


def test_s5_2_5_a_guest_who_joins_later_stays_a_guest_at_the_approved_rating():
    season = Season(FSAA, {A: 1500, B: 1900}).play(event((A, B, WIN), guests={B: 1500}))
    assert season.ratings(A, B) == [1515, 1900]


def test_s5_2_5_an_event_elsewhere_counts_only_for_the_members_who_announced_it():
    played = event((A, B, WIN), (A, C, WIN), elsewhere=True, bystanders=frozenset({C}))
    season = Season(FSAA, {A: 1500, B: 1500, C: 1700}).play(played)
    assert season.ratings(A, B, C) == [1538, 1485, 1700]  # 30 x (0.50 + 0.76)
    assert season.result.games == {A: 2, B: 1}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ({"last_day": date(2025, 1, 11), "first_day": date(2025, 1, 11)}, {}),
        ({"first_day": date(2025, 1, 9), "name": "Zenith"}, {"name": "Acorn"}),
        ({"name": "Acorn", "event": 2}, {"name": "Zenith", "event": 1}),
    ],
)
def test_s2_3_events_are_taken_by_last_day_then_first_day_then_name(earlier, later):
    """A scoreless event is dropped only if it comes before the newcomer's first point."""

    def pool_games(first, second):
        events = versus(N, second, 1500, **later), versus(N, first, 1500, **earlier)
        return Season(FIDE).play(*events).pool_games(N)

    assert (pool_games("0", "1"), pool_games("1", "0")) == (1, 2)


def test_two_reports_of_one_event_are_taken_in_the_order_they_came():
    first, second = versus(N, "1", 1500, event=7), versus(N, "0", 1500, event=7)
    assert Season(FIDE).play(second, first)[N] == Season(FIDE).play(first, second)[N] != UNRATED
