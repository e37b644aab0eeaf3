"""Places in a filtered list: 1, 2, 3 among the players who are shown.

Withheld players are not counted, because a gap would give away their club, sex or age class.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q

from ratings.lists.editions import PublishedList
from ratings.lists.selection import Selection, ShownEntry, parts_before


@dataclass
class PlaceCounter:
    """Takes ranks in the list's order. Players who share a rank share a place."""

    counted: int = 0
    last_place: int = 1
    last_rank: int | None = None

    def next_place(self, rank: int | None) -> int | None:
        if rank is None:
            return None
        self.counted += 1
        if rank != self.last_rank:
            self.last_place, self.last_rank = self.counted, rank
        return self.last_place


def places(
    listed: PublishedList, selection: Selection, page: Sequence[ShownEntry], *, is_first_page: bool
) -> list[int | None]:
    """The place of each entry on a page. Without a filter, it is the rank."""
    if not selection.is_filtered:
        return [entry.rank for entry in page]
    counter = PlaceCounter()
    if page and page[0].rank and not is_first_page:
        counter.last_rank = page[0].rank  # A tie may have begun on an earlier page.
        higher = Count("position", filter=Q(rank__lt=page[0].rank))
        for part in parts_before(listed, selection, page[0].position):
            found = part.aggregate(earlier=Count("position"), higher=higher)
            counter.counted += found["earlier"]
            counter.last_place += found["higher"]
    return [counter.next_place(entry.rank) for entry in page]
