"""Reading published past lists. They store no change, and a merge leaves their rows with the duplicate."""

from collections.abc import Collection, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from federation.database.bulk import among
from players.history.start_ratings import duplicates_of
from players.models import Club, PastEntry, PastList, Player


class ImportedEntry(NamedTuple):
    """A past list's row as it is shown. It reads like an edition's entry."""

    position: int
    rank: int
    player: Player
    rating: int
    change: int | None  # None unless the player is on the list before, too
    games: int | None
    k: int | None
    club: str


def list_before(past_list: PastList) -> PastList | None:
    return past_list.rating_list.past_lists.published().filter(month__lt=past_list.month).last()


def kept_players(past_list: PastList) -> dict[int, int]:
    """Map each duplicate whose row is shown as the kept player's to that player. Nobody is shown twice."""
    merged = past_list.entries.filter(player__in=Player.objects.exclude(merged_into=None).values("pk"))
    duplicate_of = {kept: key for key, kept in sorted(merged.values_list("player", "player__merged_into"))}
    if not duplicate_of:
        return {}
    listed = set(past_list.entries.filter(among("player", duplicate_of)).values_list("player", flat=True))
    return {key: kept for kept, key in duplicate_of.items() if kept not in listed}


def spellings_of(club: Club, past_list: PastList) -> list[str]:
    """The list's names for a club of the register. Case does not matter, as in the register's file."""
    names = past_list.entries.values_list("club", flat=True).distinct()
    return [name for name in names if name.casefold() == club.name.casefold()]


def clubs_by_name() -> dict[str, Club]:
    """Look a name up by its `casefold`."""
    return {club.name.casefold(): club for club in Club.objects.all()}


def imported_entries(past_list: PastList, entries: Sequence[PastEntry]) -> list[ImportedEntry]:
    kept, before = kept_players(past_list), list_before(past_list)
    others = Player.objects.in_bulk([kept[each.player_id] for each in entries if each.player_id in kept])
    players = [others[kept[each.player_id]] if each.player_id in kept else each.player for each in entries]
    earlier = _entries_of([before], [each.pk for each in players]) if before else {}
    return [
        _imported(entry, player, earlier.get((before.pk, player.pk)) if before else None)
        for entry, player in zip(entries, players, strict=True)
    ]


class PastMonth(NamedTuple):
    rating_list_id: int
    month: date
    entry: ImportedEntry | None  # None if the player is not on this list


def past_months(player: Player) -> list[PastMonth]:
    """Every published past list with the player's row, the newest first."""
    lists = list(PastList.objects.published().order_by("rating_list", "-month"))
    entries = _entries_of(lists, [player.pk]) if lists else {}
    months = []
    for past_list, before in pairwise([*lists, None]):
        assert past_list
        entry = entries.get((past_list.pk, player.pk))
        is_series = before and before.rating_list_id == past_list.rating_list_id
        earlier = entries.get((before.pk, player.pk)) if before and is_series else None
        shown = _imported(entry, player, earlier) if entry else None
        months.append(PastMonth(past_list.rating_list_id, past_list.month, shown))
    return months


def _entries_of(lists: Sequence[PastList], players: Collection[int]) -> dict[tuple[int, int], PastEntry]:
    """By the keys of list and player. A player's own entry comes before a duplicate's."""
    kept_of = duplicates_of(players)
    stored = PastEntry.objects.filter(
        among("past_list", [each.pk for each in lists]), among("player", {*players, *kept_of})
    )
    own = {(each.past_list_id, each.player_id): each for each in stored}
    return {
        (key, kept_of[player]): own[key, player] for key, player in sorted(own) if player in kept_of
    } | own


def _imported(entry: PastEntry, player: Player, earlier: PastEntry | None) -> ImportedEntry:
    change = entry.rating - earlier.rating if earlier else None
    return ImportedEntry(
        entry.position, entry.rank, player, entry.rating, change, entry.games, entry.k, entry.club
    )
