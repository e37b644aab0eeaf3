"""Which of a crowd of namesakes a line is compared with."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from operator import itemgetter

from players.models import Player
from players.search.crowds import FEW, ByBirth
from players.search.finding import plain_id
from tournaments.matching.evidence import Entry, ids_of


class Namesakes:
    """Players of one name. Those left out of `likeliest` cannot change whether a line is in doubt."""

    def __init__(
        self, players: Sequence[Player], ratings: Mapping[int, list[int]], last_active: Mapping[int, date]
    ) -> None:
        latest_first = sorted(players, key=lambda player: last_active.get(player.pk, date.min), reverse=True)
        self._latest = [player.pk for player in latest_first[:FEW]]
        self._by_birth = ByBirth(latest_first, lambda player: (player.sex, bool(ratings[player.pk])))
        self._ratings = ratings
        self._by_rating: dict[int, list[tuple[int, int]]] = {}  # by the identity of a group
        self._by_id: dict[str, list[int]] = {}
        for player in players:
            for key in {plain_id(player.national_id), plain_id(player.fide_id)}:
                self._by_id.setdefault(key, []).append(player.pk)

    def likeliest(self, entry: Entry) -> set[int]:
        """The keys of those who fit by a mistyped id, or best by birth, rating and recent play."""
        found = {pk for key in ids_of(entry) for swap in _swaps(key) for pk in self._by_id.get(swap, ())}
        for group in self._by_birth.groups_for(entry):
            found.update(player.pk for player in group[:FEW])
            if entry.rating:
                found.update(self._nearest(group, entry.rating))
        return found.union(self._latest)

    def _nearest(self, group: list[Player], rating: int) -> Iterator[int]:
        if id(group) not in self._by_rating:
            rated = ((each, player.pk) for player in group for each in self._ratings[player.pk])
            self._by_rating[id(group)] = sorted(rated)
        ladder = self._by_rating[id(group)]
        at = bisect_left(ladder, rating, key=itemgetter(0))
        return (pk for _rating, pk in ladder[max(at - FEW, 0) : at + FEW])


def _swaps(key: str) -> Iterator[str]:
    return (key[:at] + key[at + 1] + key[at] + key[at + 2 :] for at in range(len(key) - 1))
