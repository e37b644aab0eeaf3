"""Decides whose name may be shown, and to whom. No other code reads `Player.withheld` to decide that.

A withheld player is seen by the office's staff and their own club's secretary. For anybody else they have no
row, no page and no id. Their games are shown without a name, except that whoever typed the name sees it as
they typed it. Erased players are withheld too, and merged entries are always withheld together.
"""

from datetime import date
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import override

from federation.acts import VISITOR, Actor, is_staff
from federation.rulebooks.base import Rulebook
from players.models import Player
from players.register.rights import members_of, own_club
from players.search.comparing import SIMILAR
from players.search.names import likeness, read_name, split_name

ADULT_AGE = 18
# The lowest and highest age of each class. Chess counts the age that a player reaches in the year.
AGE_CLASSES = {
    **{f"U{age}": (0, age) for age in range(8, 21, 2)},
    "S65": (65, 200),
    "S50": (50, 200),
}


class PublicName(NamedTuple):
    """With no id there is no page to link to."""

    name: str
    national_id: str = ""
    title: str = ""


def is_public(player: Player) -> bool:
    return not player.withheld


def published(prefix: str = "") -> Q:
    """`is_public` as a query condition."""
    return Q(**{f"{prefix}withheld": False})


def public_players() -> QuerySet[Player]:
    """The players who may be published, except those merged into another."""
    return Player.objects.filter(published(), merged_into=None)


def players_seen_by(by: Actor) -> QuerySet[Player]:
    if is_staff(by):
        return Player.objects.all()
    if club := own_club(by):
        return Player.objects.filter(published() | Q(pk__in=members_of(club).values("player")))
    return Player.objects.filter(published())


def may_see(by: Actor, player: Player) -> bool:
    if is_public(player) or is_staff(by):
        return True
    return own_club(by) is not None and players_seen_by(by).filter(pk=player.pk).exists()


def as_seen(by: Actor, player: Player, name: str = "", national_id: str = "") -> Player:
    """The player or, if `by` may not see them, a stand-in with only `name` and `national_id`.

    Never save the stand-in.
    """
    if may_see(by, player):
        return player
    return Player(pk=player.pk, last_name=name or _("Name withheld"), national_id=national_id, withheld=True)


def stand_in_names() -> set[str]:
    """ "Name withheld" in every language. A report that was begun from an entry list may contain it."""
    names = set()
    for language, _name in settings.LANGUAGES:
        with override(language):
            names.add(_("Name withheld"))
    return names


def public_name(player: Player | None, guest_name: str = "") -> PublicName:
    """The name that visitors see for an opponent or in a crosstable. A guest has no `player`."""
    if player is None:
        return PublicName(guest_name)
    seen = as_seen(VISITOR, player)
    return PublicName(seen.name, seen.national_id, seen.title)


def has_surname(player: Player, name: str) -> bool:
    words = set(read_name(name).words)
    latin_surname, _first_name = split_name(player.latin_name)
    surnames = (read_name(each).words for each in (player.last_name, latin_surname))
    return not player.erased and any(surname and words.issuperset(surname) for surname in surnames)


def is_named(player: Player, name: str, *, with_id: bool) -> bool:
    """Whether `name` identifies the player: their full name or, with their id, the surname or a similar name.

    Whoever knows that much can have a withheld player rated.
    """
    alike = max(likeness(read_name(name), read_name(each)) for each in player.names)
    return not player.erased and (alike == 1 or (with_id and (alike >= SIMILAR or has_surname(player, name))))


def may_choose(by: Actor, player: Player, name: str, *, with_id: bool) -> bool:
    """Whether `by` may match a report's participant called `name` to this player."""
    return not player.erased and (may_see(by, player) or is_named(player, name, with_id=with_id))


def age_class(player: Player, year: int) -> str:
    """The narrowest age class that fits the player, or ""."""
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
    """Uses only the year of birth, so that the day a page opens to search engines reveals no birthday."""
    return player.birth_year is None or today.year - player.birth_year <= ADULT_AGE
