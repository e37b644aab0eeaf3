"""A published list's public rows. The pages, the files and the API all select them here."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from django.db.models import Case, Q, QuerySet, When

from federation.database.bulk import among
from players.models import Club, PastEntry, PastList, Player
from players.privacy.publication import in_age_class, published
from ratings.lists.editions import PublishedList
from ratings.lists.leaders import club_positions, leading_positions
from ratings.lists.past import ImportedEntry, imported_entries, kept_players, spellings_of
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

    def of_players(self, year: int, prefix: str = "") -> Q:
        """The filters on a player's own details, for a list of this year."""
        given = {f"{prefix}sex": self.sex, f"{prefix}title": self.title}
        fits = Q(**{name: value for name, value in given.items() if value})
        return fits & in_age_class(self.age_class, year, prefix) if self.age_class else fits


ShownEntry = Entry | ImportedEntry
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
    entries = entries.filter(replace(selection, title="").of_players(edition.month.year, "player__"))
    if selection.title:
        titled = Player.objects.filter(published(), title=selection.title)
        # Inside CASE the subquery runs once. A join would read a player for every entry that is skipped.
        is_titled = Case(When(player__in=titled.values("pk"), then=True), default=False)
        entries = entries.filter(_filter_if_rare(titled) or is_titled)
    return entries.select_related("player", "club").order_by("position")


def _public_past_entries(past_list: PastList, selection: Selection) -> QuerySet[PastEntry]:
    """A past list has no inactive players. Merged players are withheld together, so one test serves."""
    entries, year = past_list.entries.filter(published("player__")), past_list.month.year
    if selection.club:
        entries = entries.filter(club__in=spellings_of(selection.club, past_list))
    if fits := selection.of_players(year, "player__"):
        if kept := kept_players(past_list):
            is_renamed = Q(among("player", kept))
            fits = (fits & ~is_renamed) | (selection.of_players(year, "player__merged_into__") & is_renamed)
        entries = entries.filter(fits)
    return entries.select_related("player").order_by("position")


def _selected(listed: PublishedList, selection: Selection) -> QuerySet[Any]:
    if isinstance(listed, PastList):
        return _public_past_entries(listed, selection)
    return public_entries(listed, selection)


def last_position(listed: PublishedList, selection: Selection) -> int:
    return listed.ranked if isinstance(listed, Edition) and not selection.inactive else listed.listed


def entries_between(listed: PublishedList, selection: Selection, first: int, last: int) -> list[ShownEntry]:
    entries = _selected(listed, selection).filter(position__range=(first, last))
    return _first_entries(listed, [entries], last - first + 1)


def entries_after(listed: PublishedList, selection: Selection, position: int, count: int) -> list[ShownEntry]:
    entries = _selected(listed, selection)
    leading, reach = _leading(listed, selection)
    near = [each for each in leading if each > position]
    parts = chain(_batches_at(entries, near), [entries.filter(position__gt=max(position, reach))])
    return _first_entries(listed, parts, count)


def entries_before(
    listed: PublishedList, selection: Selection, position: int, count: int
) -> list[ShownEntry]:
    """Up to `count` entries above `position`, the nearest first."""
    return _first_entries(listed, parts_before(listed, selection, position), count)


def parts_before(listed: PublishedList, selection: Selection, position: int) -> Iterator[QuerySet[Any]]:
    """The entries above `position`, the nearest first, in parts that are each quick to read."""
    entries = _selected(listed, selection).reverse()
    leading, reach = _leading(listed, selection)
    near = [each for each in reversed(leading) if each < position]
    beyond = entries.filter(position__gt=reach, position__lt=position)
    return chain([beyond], _batches_at(entries, near))


def _leading(listed: PublishedList, selection: Selection) -> tuple[list[int], int]:
    # A club is found more quickly by its positions.
    if isinstance(listed, Edition) and selection.age_class and not selection.club:
        return leading_positions(listed, selection.age_class)
    return [], 0


def _batches_at(entries: QuerySet[Any], positions: list[int]) -> Iterator[QuerySet[Any]]:
    for start in range(0, len(positions), POSITIONS_PER_QUERY):
        yield entries.filter(among("position", positions[start : start + POSITIONS_PER_QUERY]))


def _first_entries(listed: PublishedList, parts: Iterable[QuerySet[Any]], count: int) -> list[ShownEntry]:
    found: list[Any] = []
    for part in parts:
        found += part[: count - len(found)]
        if len(found) == count:
            break
    return [*imported_entries(listed, found)] if isinstance(listed, PastList) else found


def _filter_if_rare(players: QuerySet[Player]) -> Q | None:
    """A filter by key if the players are few, else None. Without it, a page could scan the whole edition."""
    keys = list(players.values_list("pk", flat=True)[:MOST_PLAYERS_BY_KEY])
    return Q(among("player", keys)) if len(keys) < MOST_PLAYERS_BY_KEY else None
