from fractions import Fraction

import pytest

from federation.rulebooks.calculation.tables import dp, expected_score, half_away_from_zero, half_up


@pytest.mark.parametrize(
    ("lowest", "highest", "expected"),
    [
        (0, 3, 50), (4, 10, 51), (11, 17, 52), (47, 53, 57), (54, 61, 58), (92, 98, 63), (99, 106, 64),
        (146, 153, 70), (198, 206, 76), (246, 256, 81), (291, 302, 85), (345, 357, 89), (375, 391, 91),
        (392, 411, 92), (485, 517, 96), (620, 735, 99), (736, 3000, 100),
    ],
)  # fmt: skip
def test_f8_1_the_expected_score_holds_to_both_ends_of_its_band(lowest, highest, expected):
    assert [expected_score(lowest), expected_score(highest)] == [expected, expected]
    assert [expected_score(-lowest), expected_score(-highest)] == [100 - expected, 100 - expected]


def test_f12_the_table_differs_from_the_logistic_formula_at_134_of_401_differences():
    logistic = [round(100 / (1 + 10 ** (-difference / 400))) for difference in range(401)]
    assert sum(expected_score(difference) != value for difference, value in enumerate(logistic)) == 134


@pytest.mark.parametrize(
    ("percent", "difference"),
    [(50, 0), (51, 7), (54, 29), (60, 72), (67, 125), (75, 193), (80, 240), (90, 366), (99, 677), (100, 800)],
)
def test_f8_1_dp_is_read_from_the_table_and_is_negative_below_half(percent, difference):
    assert [dp(2 * percent, 100), dp(2 * (100 - percent), 100)] == [difference, -difference]


def test_f8_1_the_share_of_points_is_rounded_to_hundredths_a_half_going_up():
    assert dp(1, 4) == -322  # 0.125 is read as 0.13
    assert dp(7, 4) == 336  # 0.875 as 0.88
    assert dp(2, 3) == -125  # 0.333 as 0.33


@pytest.mark.parametrize(
    ("amount", "whole"), [(149, 1), (150, 2), (250, 3), (-50, 0), (-150, -1), (-151, -2)]
)
def test_rounding_takes_a_half_up(amount, whole):
    assert half_up(amount, 100) == half_up(Fraction(amount, 100)) == whole


@pytest.mark.parametrize(("amount", "whole"), [(149, 1), (150, 2), (0, 0), (-149, -1), (-150, -2)])
def test_n8_3_4_the_other_rounding_takes_a_half_away_from_zero(amount, whole):
    assert half_away_from_zero(amount, 100) == whole
