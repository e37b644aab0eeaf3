"""FIDE's two conversion tables (F8.1), the change, and exact rounding. No floats anywhere."""

from bisect import bisect_left
from fractions import Fraction

# The largest rating difference at which the stronger player expects 0.50, 0.51, ... 0.99.
_DIFFERENCES = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162,
    170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374,
    391, 411, 432, 456, 484, 517, 559, 619, 735,
)  # fmt: skip
# dp for a score of 0.50, 0.51, ... 1.00.
_DP = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158,
    166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366,
    383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
)  # fmt: skip

TABLE_END = _DIFFERENCES[-1] + 1


def expected_score(difference: int) -> int:
    """PD(D) in hundredths."""
    above_half = bisect_left(_DIFFERENCES, abs(difference))
    return 50 + above_half if difference >= 0 else 50 - above_half


def rating_change(k: int, half_points: int, expected: int) -> int:
    """K x (score - expected score), for one game or many. The result and `expected` are in hundredths."""
    return k * (50 * half_points - expected)


def dp(half_points: int, games: int) -> int:
    percent = half_up(50 * half_points, games)
    return _DP[percent - 50] if percent >= 50 else -_DP[50 - percent]


def half_up(numerator: int | Fraction, denominator: int = 1) -> int:
    """The nearest whole number, a half going up: -1.5 gives -1."""
    return (2 * numerator + denominator) // (2 * denominator)


def half_away_from_zero(numerator: int, denominator: int = 1) -> int:
    size = half_up(abs(numerator), denominator)
    return size if numerator >= 0 else -size
