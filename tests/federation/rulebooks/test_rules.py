"""The calendar, and rules that change on a date."""

from datetime import date

import pytest

from federation.rulebooks.rules import Rules, Version
from tests.federation.rulebooks.season import FIDE, FSAA, LOSS, A, B, N, Season, event, versus

JANUARY, FEBRUARY, MARCH, APRIL = (date(2025, month, 1) for month in range(1, 5))


def amended(rulebook, since, **figures):
    return [Version(date.min, rulebook), Version(since, rulebook, figures)]


def test_s9_2_3_the_list_is_dated_the_5th_and_closes_with_the_month_before():
    rules = Rules.always(FSAA)
    assert rules.list_date(MARCH) == date(2025, 3, 5)
    assert rules.closing_day(MARCH) == rules.closing_day(MARCH, official=True) == date(2025, 2, 28)
    assert rules.closing_day(date(2024, 3, 1)) == date(2024, 2, 29)


def test_f7_13_the_list_is_dated_the_1st_and_closes_three_days_before_or_one_for_official_events():
    rules = Rules.always(FIDE)
    assert rules.list_date(MARCH) == date(2025, 3, 1)
    assert rules.closing_day(MARCH) == date(2025, 2, 26)
    assert rules.closing_day(MARCH, official=True) == date(2025, 2, 28)


@pytest.mark.parametrize(
    ("rulebook", "day", "month"),
    [
        (FSAA, date(2025, 1, 2), date(2024, 12, 1)),
        (FSAA, date(2025, 3, 4), FEBRUARY),
        (FSAA, date(2025, 3, 5), MARCH),
        (FIDE, date(2025, 2, 28), FEBRUARY),
        (FIDE, date(2025, 3, 1), MARCH),
    ],
)
def test_s1_4_a_list_is_in_force_from_its_date(rulebook, day, month):
    assert Rules.always(rulebook).month_in_force(day) == month


@pytest.mark.parametrize(
    ("rulebook", "last_day", "official", "month"),
    [
        (FSAA, date(2025, 2, 28), False, MARCH),
        (FSAA, date(2025, 3, 1), False, APRIL),
        (FIDE, date(2025, 2, 26), False, MARCH),
        (FIDE, date(2025, 2, 27), False, APRIL),
        (FIDE, date(2025, 2, 28), True, MARCH),
        (FIDE, date(2025, 3, 1), True, APRIL),
        (FIDE, date(2024, 12, 30), False, FEBRUARY),
    ],
)
def test_s2_3_an_event_goes_into_the_first_list_that_closes_on_or_after_its_last_day(
    rulebook, last_day, official, month
):
    assert Rules.always(rulebook).month_for(last_day, official=official) == month


def test_s2_1_the_january_and_july_lists_are_the_half_yearly_rankings():
    assert Rules.always(FSAA).of_list(MARCH).ranking_months == (1, 7)
    assert Rules.always(FIDE).of_list(MARCH).ranking_months == ()


@pytest.mark.parametrize(("day", "expected"), [(9, 92), (10, 76)])
def test_s13_1_an_event_is_rated_under_the_rules_of_its_first_day(day, expected):
    season = Season(amended(FSAA, date(2025, 1, 10), largest_difference=200), {A: 2000})
    assert season.play(versus(A, "1", 1500, first_day=date(2025, 1, day))).calculation(A).expected == expected


@pytest.mark.parametrize(("day", "rating"), [(5, 1100), (6, 1085)])
def test_s13_1_the_floor_follows_the_rules_on_the_lists_date(day, rating):
    season = Season(amended(FSAA, date(2025, 2, day), floor=1100), {A: 1100})
    assert season.play(versus(A, "0", 1100))[A].rating == rating


def test_s13_1_an_amended_k_is_used_once_a_list_has_printed_it():
    season = Season(amended(FSAA, FEBRUARY, k_lower=40), {A: 1500})
    assert season.play(versus(A, "1", 1500))[A][:2] == (1515, 40)
    assert season.play(versus(A, "1", 1515))[A].rating == 1535


def test_s13_1_activity_follows_the_rules_on_the_lists_date():
    season = Season(amended(FSAA, MARCH, active_lists=1), {A: 1500})
    assert season.play().ranks() == {A: 1}
    assert season.play().ranks() == {A: None}


def test_f0_1_after_a_change_of_rulebook_an_earlier_event_keeps_its_rules_and_the_list_has_the_new():
    season = Season([Version(FEBRUARY, FIDE), Version(date.min, FSAA)], {A: 1500, B: 1000})
    season.play(event((A, B, LOSS), winners=frozenset({A})), versus(N, "0", 1500))
    assert season[A][:2] == (1500, 20)
    assert season[B][:2] == (1028, 20)  # 30 x 0.92
    assert season.pool_games(N) == 1


def test_the_first_rules_also_cover_the_days_before_them():
    rules = Rules([Version(JANUARY, FSAA), Version(MARCH, FIDE)])
    assert rules.on(date(2024, 12, 31)).code == FSAA
    assert rules.list_date(date(2024, 12, 1)) == date(2024, 12, 5)
