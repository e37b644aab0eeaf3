"""Ways in which another system may round a month's change. Each takes one player's calculations."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, floor, trunc

from federation.rulebooks.base import Rulebook
from federation.rulebooks.calculation.tables import half_away_from_zero, half_up
from federation.rulebooks.terms import Calculation, Line

Rounding = Callable[[Rulebook, Sequence[Calculation]], int]


def _once(rounded: Callable[[Fraction], int]) -> Rounding:
    return lambda _rulebook, calculations: rounded(Fraction(sum(each.change for each in calculations), 100))


def _each_event(rulebook: Rulebook, calculations: Sequence[Calculation]) -> int:
    return sum(rulebook.round_change(each.change) for each in calculations)


def _each_game(rulebook: Rulebook, calculations: Sequence[Calculation]) -> int:
    return sum(
        rulebook.round_change(Line(*line).change(each.k) or 0)
        for each in calculations
        if each.change
        for line in each.lines
    )


ROUNDINGS: dict[str, Rounding] = {
    "half_up": _once(half_up),
    "half_away": _once(lambda change: half_away_from_zero(change.numerator, change.denominator)),
    "half_even": _once(round),
    "down": _once(floor),
    "up": _once(ceil),
    "cut": _once(trunc),
    "each_event": _each_event,
    "each_game": _each_game,
}
