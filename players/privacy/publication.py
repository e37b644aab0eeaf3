"""The one gate for names: whose may be shown, and to whom. Nothing else reads `Player.withheld` to decide it.

A withheld player is seen by the office's staff and their own club's secretary. For anybody else they have
no row, no page and no id. Their games are shown with no name or, to whoever named them, as they were named.
Erased players are withheld too, and merged entries are always withheld together.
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
# By the age reached in the year, as chess counts it: the lowest and the highest.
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
    """The same, for a query."""
    return Q(**{f"{prefix}withheld": False})


def public_players() -> QuerySet[Player]:
    """Without the entries that were merged away."""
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
    """The player or, if `by` may not see them, a stand-in with only what was given. Never save it."""
    if may_see(by, player):
        return player
    return Player(pk=player.pk, last_name=name or _("Name withheld"), national_id=national_id, withheld=True)


def stand_in_names() -> set[str]:
    """A report that was begun from an entry list may hold one, in any language."""
    names = set()
    for language, _name in settings.LANGUAGES:
        with override(language):
            names.add(_("Name withheld"))
    return names


def public_name(player: Player | None, guest_name: str = "") -> PublicName:
    """In public: a member, or with no player a guest, as an opponent or in a crosstable."""
    if player is None:
        return PublicName(guest_name)
    seen = as_seen(VISITOR, player)
    return PublicName(seen.name, seen.national_id, seen.title)


def has_surname(player: Player, name: str) -> bool:
    words = set(read_name(name).words)
    surnames = (read_name(each).words for each in (player.last_name, split_name(player.latin_name)[0]))
    return not player.erased and any(surname and words.issuperset(surname) for surname in surnames)


def is_named(player: Player, name: str, *, with_id: bool) -> bool:
    """Whoever gives a full name, or an id with its surname, can have a withheld player rated."""
    alike = max(likeness(read_name(name), read_name(each)) for each in player.names)
    return not player.erased and (alike == 1 or (with_id and (alike >= SIMILAR or has_surname(player, name))))


def may_choose(by: Actor, player: Player, name: str, *, with_id: bool) -> bool:
    """As who somebody in a report is."""
    return not player.erased and (may_see(by, player) or is_named(player, name, with_id=with_id))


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
