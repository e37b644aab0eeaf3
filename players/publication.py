"""What the public may know of a player. Pages, search, files and the API all go through here.

A withheld player has no row, no page and no id in public. Where a calculation or a crosstable needs
their game, it is shown with the rating used and no name. Erased players are withheld too.
"""

from datetime import date
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from federation.rulebooks.base import Rulebook
from players.models import Player

ADULT_AGE = 18
# By the age reached in the year, as chess counts it: the lowest and the highest.
AGE_CLASSES = {
    **{f"U{age}": (0, age) for age in range(8, 21, 2)},
    "S65": (65, 200),
    "S50": (50, 200),
}


class Shown(NamedTuple):
    """With no id there is no page to link to."""

    name: str
    national_id: str = ""
    title: str = ""


def shown(player: Player | None, guest_name: str = "") -> Shown:
    """A member, or with no player a guest, as an opponent or in a crosstable."""
    if player is None:
        return Shown(guest_name)
    if player.withheld:
        return Shown(_("Name withheld"))
    return Shown(player.name, player.national_id, player.title)


def age_class(player: Player, year: int) -> str:
    """The narrowest one that fits."""
    if player.birth_year is None:
        return ""
    age = year - player.birth_year
    return next((name for name, (lowest, highest) in AGE_CLASSES.items() if lowest <= age <= highest), "")


def in_age_class(name: str, year: int, prefix: str = "") -> Q:
    lowest, highest = AGE_CLASSES[name]
    return Q(**{f"{prefix}birth_year__range": (year - highest, year - lowest)})


def printed_birth_year(player: Player, rulebook: Rulebook) -> int | None:
    return player.birth_year if rulebook.prints_birth_year else None


def may_be_minor(player: Player, today: date) -> bool:
    """By the year alone, so that the day on which a page opens to search engines tells no birthday."""
    return player.birth_year is None or today.year - player.birth_year <= ADULT_AGE
