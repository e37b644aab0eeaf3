from dataclasses import dataclass, fields

import pytest

from federation.rulebooks import rulebooks
from federation.rulebooks.figures import amendable, figures_of
from federation.rulebooks.fsaa import Fsaa


@pytest.mark.parametrize("rulebook", rulebooks().values())
def test_every_figure_has_a_label_of_its_own_and_bounds_around_its_default(rulebook):
    figures = figures_of(rulebook)
    assert len({figure.label for figure in figures.values()}) == len(fields(rulebook)) - len(
        rulebook.unused_figures
    )
    assert [
        name for name, (_, least, most) in figures.items() if not least <= getattr(rulebook(), name) <= most
    ] == []


def test_a_rulebook_declares_its_own_figure_and_a_subclass_keeps_it():
    @dataclass(frozen=True)
    class Own(Fsaa):
        bonus: int = amendable(3, "Bonus", 0, 9)

    @dataclass(frozen=True)
    class Later(Own):
        bonus: int = 4

    assert (Own().bonus, figures_of(Later())["bonus"]) == (3, ("Bonus", 0, 9))


def test_a_figure_without_label_and_bounds_is_a_fault():
    @dataclass(frozen=True)
    class Careless(Fsaa):
        bonus: int = 3

    with pytest.raises(KeyError, match="bonus"):
        figures_of(Careless)
