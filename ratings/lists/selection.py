"""An edition's public rows. The pages, the files and the API all select them here."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from django.db.models import Case, Q, QuerySet, When

from federation.database.bulk import among
from players.models import Club, Player
from players.privacy.publication import in_age_class, published
from ratings.lists.leaders import club_positions, leading_positions
from ratings.models import Edition, Entry


@dataclass(frozen=True)
class Selection:
    club: Club | None = None
    sex: str = ""
    age_class: str = ""
    title: str = ""
    inactive: bool = False

    @property
    def is_filtered(self) -> bool:
        return bool(self.club or self.sex or self.age_class or self.title)


EVERYBODY = Selection()
MOST_PLAYERS_BY_KEY = 1000  # Fewer matching players than this are looked up by their keys.
POSITIONS_PER_QUERY = 300  # positions in one query


def public_entries(edition: Edition, selection: Selection = EVERYBODY) -> QuerySet[Entry]:
    """The entries in the list's order. Page by position, because OFFSET is slow far down a large list."""
    entries = edition.entries.filter(published("player__"))
    if not selection.inactive:
        entries = entries.filter(position__lte=edition.ranked)
    if selection.club:
        entries = entries.filter(club=selection.club)
        if (positions := club_positions(edition, selection.club.pk)) is not None:
            entries = entries.filter(among("position", positions))
    if selection.sex:
        entries = entries.filter(player__sex=selection.sex)
    if selection.age_class:
        entries = entries.filter(in_age_class(selection.age_class, edition.period.month.year, "player__"))
    if selection.title:
        titled = Player.objects.filter(published(), title=selection.title)
        # Inside CASE the subquery runs once. A join would read a player for every entry that is skipped.
        is_titled = Case(When(player__in=titled.values("pk"), then=True), default=False)
        entries = entries.filter(_filter_if_rare(titled) or is_titled)
    return entries.select_related("player", "club").order_by("position")


def entries_after(edition: Edition, selection: Selection, position: int, count: int) -> list[Entry]:
    entries = public_entries(edition, selection)
    leading, reach = _leading(edition, selection)
    near = [each for each in leading if each > position]
    return _first_entries(
        chain(_batches_at(entries, near), [entries.filter(position__gt=max(position, reach))]), count
    )


def entries_before(edition: Edition, selection: Selection, position: int, count: int) -> list[Entry]:
    """Up to `count` entries above `position`, the nearest first."""
    return _first_entries(parts_before(edition, selection, position), count)


def parts_before(edition: Edition, selection: Selection, position: int) -> Iterator[QuerySet[Entry]]:
    """The entries above `position`, the nearest first, in parts that are each quick to read."""
    entries = public_entries(edition, selection).reverse()
    leading, reach = _leading(edition, selection)
    near = [each for each in reversed(leading) if each < position]
    beyond = entries.filter(position__gt=reach, position__lt=position)
    return chain([beyond], _batches_at(entries, near))


def _leading(edition: Edition, selection: Selection) -> tuple[list[int], int]:
    is_by_age = selection.age_class and not selection.club  # A club is found more quickly by its positions.
    return leading_positions(edition, selection.age_class) if is_by_age else ([], 0)


def _batches_at(entries: QuerySet[Entry], positions: list[int]) -> Iterator[QuerySet[Entry]]:
    for start in range(0, len(positions), POSITIONS_PER_QUERY):
        yield entries.filter(among("position", positions[start : start + POSITIONS_PER_QUERY]))


def _first_entries(parts: Iterable[QuerySet[Entry]], count: int) -> list[Entry]:
    found: list[Entry] = []
    for part in parts:
        found += part[: count - len(found)]
        if len(found) == count:
            break
    return found


def _filter_if_rare(players: QuerySet[Player]) -> Q | None:
    """A filter by key if the players are few, else None. Without it, a page could scan the whole edition."""
    keys = list(players.values_list("pk", flat=True)[:MOST_PLAYERS_BY_KEY])
    return Q(among("player", keys)) if len(keys) < MOST_PLAYERS_BY_KEY else None
