"""The figures that a resolution can amend, each with its label and bounds.

A rulebook's module declares a new figure itself: `k_blitz: int = amendable(20, _("K in blitz"), 1, 100)`.
"""

from dataclasses import field, fields
from typing import NamedTuple

from federation.rulebooks.base import Rulebook
from federation.rulebooks.calculation.tables import TABLE_END
from federation.rulebooks.text import gettext_noop as _


class Figure(NamedTuple):
    label: str
    least: int
    most: int


FIGURES = {
    "floor": Figure(_("Lowest rating"), 100, 2000),
    "largest_difference": Figure(_("Largest rating difference that counts"), 100, TABLE_END),
    "first_rating_games": Figure(_("Games needed for a first rating"), 1, 50),
    "pool_lists": Figure(_("Months for which a newcomer's games are kept"), 1, 120),
    "active_lists": Figure(_("Months without a game until a player is inactive"), 1, 120),
    "report_days": Figure(_("Days for sending a report"), 1, 90),
    "least_minutes": Figure(_("Minimum thinking time for each player, in minutes"), 1, 240),
    "k_lower": Figure(_("K for lower ratings"), 1, 100),
    "k_upper": Figure(_("K for higher ratings"), 1, 100),
    "k_upper_from": Figure(_("Rating from which the K for higher ratings applies"), 1000, 3000),
    "least_rounds": Figure(_("Minimum number of rounds"), 1, 15),
    "k_new": Figure(_("K for new players and juniors"), 1, 100),
    "k_usual": Figure(_("K for most players"), 1, 100),
    "k_top": Figure(_("K for top players"), 1, 100),
    "registration_days": Figure(_("Days of notice for an event"), 0, 180),
    "norm_registration_days": Figure(_("Days of notice for an event with title norms"), 0, 180),
    "first_control_move": Figure(_("Moves to the first time control"), 10, 80),
    "hours_a_day": Figure(_("Maximum hours of play in a day"), 1, 24),
    "longest_days": Figure(_("Longest event, in days"), 1, 366),
}


def amendable(default: int, label: str, least: int, most: int) -> int:
    """A dataclass field that brings its own label and bounds."""
    return field(default=default, metadata={"figure": Figure(label, least, most)})


def figures_of(rulebook: Rulebook | type[Rulebook]) -> dict[str, Figure]:
    """The rulebook's figures by field name.

    A subclass that only changes a default keeps the label and bounds.
    """
    kind = rulebook if isinstance(rulebook, type) else type(rulebook)
    known = FIGURES | {
        each.name: each.metadata["figure"]
        for ancestor in reversed(kind.__mro__)
        if issubclass(ancestor, Rulebook)
        for each in fields(ancestor)
        if "figure" in each.metadata
    }
    return {each.name: known[each.name] for each in fields(kind) if each.name not in kind.unused_figures}


def decides_k(name: str) -> bool:
    return name.startswith("k_")
