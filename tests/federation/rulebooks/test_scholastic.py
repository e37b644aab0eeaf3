"""The scholastic rulebook. Leads of 100, 200, 300 and 400 points expect 0.64, 0.76, 0.85 and 0.92."""

from dataclasses import replace
from datetime import date

import pytest

from federation.rulebooks.clock.controls import Clock
from federation.rulebooks.findings import Entrant, Facts, Reported
from federation.rulebooks.rules import Version
from federation.rulebooks.scholastic import Scholastic
from federation.rulebooks.terms import ACTIVITY, MATCH, ROUND_ROBIN, TEAM, Standing
from tests.federation.rulebooks.season import DRAW, LOSS, WIN, A, B, M, N, Season, event, rated, round_robin

GUEST = -1
DAY = date(2025, 1, 10)


def born(played, years):
    day = played.first_day or DAY
    by_age = {player: Scholastic().entry_rating_by_age(day, year) for player, year in years.items()}
    return replace(played, entry_ratings=by_age)


def season(opening=None):
    return Season("scholastic", opening)


@pytest.mark.parametrize(
    ("year", "rating", "age_class"),
    [
        (2021, 400, "U8"),
        (2017, 400, "U8"),
        (2016, 500, "U10"),
        (2015, 500, "U10"),
        (2014, 600, "U12"),
        (2013, 600, "U12"),
        (2012, 700, "U14"),
        (2011, 700, "U14"),
        (2010, 800, "U16"),
        (2009, 800, "U16"),
        (2008, 900, "U16"),
        (None, 500, ""),
    ],
)
def test_the_entry_rating_goes_by_the_age_class(year, rating, age_class):
    entry = Scholastic().entry_rating_by_age(date(2025, 12, 31), year)
    assert (entry.rating, entry.age_class) == (rating, age_class)


def test_one_game_between_two_unrated_children_rates_both():
    played = season().play(born(event((N, M, WIN)), {N: 2017, M: 2014}))
    # 60 × (1 − 0.24) = 45.6
    assert played.ratings(N, M) == [446, 554]
    assert (played[N].k, played[N].total_games, played[N].pool, played.ranks()) == (60, 1, (), {M: 1, N: 2})
    assert played.notes(N)["entry_age_class"] == {"rating": 400, "age_class": "U8", "is_entry": True}


def test_a_guest_has_their_recognised_rating_or_else_their_age_class_and_is_not_listed():
    games = event((A, GUEST, WIN), (A, -2, WIN), (A, -3, WIN), guests={GUEST: 1000, -2: None, -3: None})
    played = season({A: 700}).play(born(games, {GUEST: 2017, -2: 2017}))
    assert [line.value for line in played.lines(A)] == [1000, 400, 500]
    # 30 × (3 − 0.15 − 0.85 − 0.76) = 37.2
    assert (played.ratings(A), played.ranks()) == ([737], {A: 1})


def test_a_standard_rating_comes_before_the_age_and_after_a_rating_on_this_list():
    games = event((N, A, DRAW), adoptions={N: 1000, A: 1900})
    played = season({A: 800}).play(born(games, {N: 2017, A: 2017}))
    # 60 × −0.26 = −15.6, and 30 × 0.26 = 7.8
    assert (played.ratings(N, A), played.result.entry_ratings) == ([984, 808], {})


def test_a_match_of_two_unrated_children_counts_until_it_is_decided():
    games = event(*[(N, M, WIN)] * 3, (N, M, LOSS), kind=MATCH)
    played = season().play(born(games, {N: 2016, M: 2016}))
    assert (played.reasons(N), played.ratings(N, M)) == (["", "", "", "match_decided"], [590, 410])


def test_a_current_rating_counts_for_the_opponents_too():
    played = season({A: 500}).play(born(event((N, M, WIN)), {N: 2016, M: 2016}))
    long_event = event((A, N, DRAW), first_day=date(2025, 1, 20), last_day=date(2025, 2, 10))
    played.play(born(long_event, {N: 2016}))
    # A lead of 30 expects 0.54.
    assert (played.lines(A)[0].value, played.calculation(N).k, played.ratings(A, N)) == (530, 60, [501, 528])


def test_the_first_event_with_a_counted_game_gives_the_number_to_begin_from():
    days = [(date(2024, 12, 20), date(2025, 1, 7)), (date(2024, 12, 21), date(2025, 1, 8)), (DAY, DAY)]
    events = [
        born(event((N, A, result), first_day=first, last_day=last), {N: year})
        for result, year, (first, last) in zip(("+-", DRAW, DRAW), (2000, 2016, 2016), days, strict=True)
    ]
    played = season({A: 500})
    played.lists[date(2024, 12, 1)] = played.lists[played.month]
    # From 400 in the old year: 60 × 0.14. From 500 in the new: nothing.
    assert played.play(*reversed(events)).ratings(N) == [408]


def test_a_round_robin_has_no_temporary_ratings_and_its_winner_can_lose():
    played = season({A: 1000}).play(born(round_robin(A, N, M, but={(A, M): DRAW}), {N: 2016, M: 2016}))
    # 30 × (1.5 − 2 × 0.92) = −10.2
    assert (played.ratings(A), played.notes(A)) == ([990], {})


@pytest.mark.parametrize(("games", "k"), [(18, 60), (19, 30)])
def test_k_falls_with_the_list_that_counts_the_twentieth_game(games, k):
    played = season({A: rated(500, 60, games), B: 500}).play(event((A, B, WIN)))
    assert (played.ratings(A), played[A].k) == ([530], k)


@pytest.mark.parametrize(("games", "k"), [(11, 60), (12, 58)])
def test_many_games_in_a_month_limit_k(games, k):
    played = season({A: 500}).play(event(*[(N, A, WIN)] * games))
    assert played.ratings(N) == [500 + k * games // 2]


def test_the_floor_raises():
    assert season({A: 105, B: 105}).play(event((A, B, LOSS))).ratings(A, B) == [100, 120]


def test_a_forfeit_gives_no_rating_and_is_no_activity_but_a_running_leagues_game_is():
    old = rated(500, 30, last_active=date(2024, 1, 1))
    played = season({A: old, B: old}).play(
        event((A, N, "+-"), (M, N, "+-"), kind=TEAM), event((B, M, WIN), kind=TEAM, scope=ACTIVITY)
    )
    assert (played.ranks(), played[M], played[N]) == ({B: 1, A: None}, Standing(), Standing())


def test_a_list_that_moves_to_these_rules_rates_a_newcomer_from_their_entry_rating():
    played = Season([Version(date.min, "fsaa"), Version(date(2025, 2, 5), "scholastic")], {A: 1000})
    played.play(event((N, A, WIN)))
    assert (played.pool_games(N), played.ratings(N)) == (1, [None])
    played.play(event((N, M, DRAW)))
    assert (played.pool_games(N), played.ratings(N, M)) == (0, [500, 500])


def outcomes(clock="600", **facts):
    facts = {"registered_on": date(2025, 2, 1), "entrants": [Entrant(None)] * 2} | facts
    found = Scholastic().admit(Facts(ROUND_ROBIN, DAY, DAY, 1, Clock.from_code(clock), **facts))
    return {each.check: each.outcome for each in found}


def test_only_the_clock_and_a_complete_report_are_required():
    assert outcomes() == {"minutes": "passed", "report_sent": "passed"}
    assert outcomes("540")["minutes"] == "failed"
    assert outcomes(report=Reported(DAY, DAY, missing_games=1))["missing_games"] == "failed"
    late = [outcomes(sent_on=date(2025, 1, day))["report_sent"] for day in (20, 21)]
    assert late == ["passed", "warning"]
