"""Recognises people who must not be published: the erased by keyed hashes, the withheld by name."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from hashlib import blake2b
from typing import Protocol

from django.db.models import QuerySet

from federation.database.bulk import among
from federation.office.current import the_office, today
from players.models import Player, Spelling, Trace
from players.privacy.mentions import Mentions
from players.privacy.publication import has_surname
from players.search.comparing import SIMILAR, Birth, Comparable, Comparison
from players.search.finding import plain_id
from players.search.names import fold, read_name

EARLIEST_BIRTH_YEAR = 1900


class Someone(Comparable, Protocol):
    @property
    def fide_id(self) -> str: ...


class Hasher:
    """Stored hashes are kept for ever, so neither the hashed texts nor the hash function may change."""

    def __init__(self) -> None:
        self.key = bytes.fromhex(the_office().trace_key)
        self.years = list(range(EARLIEST_BIRTH_YEAR, today().year + 1))

    def hashed(self, text: str) -> str:
        return blake2b(text.encode(), key=self.key, digest_size=16).hexdigest()

    def of(self, fide_id: str, names: Iterable[str], years: Iterable[int | None]) -> set[str]:
        """Hash the FIDE id, and each name with each year of birth. Files often give only the year."""
        plain = {" ".join(sorted(read_name(name).words)) for name in names} - {""}
        texts = [f"name {name} {year or ''}" for year in years for name in plain]
        return set(map(self.hashed, texts + [f"fide {key}" for key in [plain_id(fide_id)] if key]))

    def of_someone(self, someone: Someone) -> set[str]:
        """Every hash that could be this person's. Without a year of birth, every year is tried."""
        years = [someone.birth_year] if someone.birth_year else self.years
        return self.of(someone.fide_id, [someone.name], [None, *years])

    def of_player(self, player: Player, spellings: Iterable[str] = ()) -> set[str]:
        return self.of(player.fide_id, [*player.names, *spellings], [player.birth_year])


def spellings_of(players: Iterable[Player]) -> dict[int, list[str]]:
    found = defaultdict(list)
    for key, folded in Spelling.objects.filter(among("player", [each.pk for each in players])).values_list(
        "player", "folded"
    ):
        found[key].append(folded)
    return found


def may_be_same_person(someone: Someone, player: Player, spellings: Iterable[str] = ()) -> bool:
    """Whether `someone` may be the player.

    The same FIDE id is enough. So is a similar name or the bare surname, unless the births differ.
    """
    if plain_id(someone.fide_id) and plain_id(someone.fide_id) == plain_id(player.fide_id):
        return True
    compared = Comparison(someone, player, fold(someone.name) in spellings)
    is_surname = fold(someone.name) == fold(player.last_name) != ""
    return compared.birth != Birth.DIFFERS and (
        compared.has_the_name or compared.likeness >= SIMILAR or is_surname
    )


class Unpublished:
    """Looks people up among those who must not be published. An instance reads the database only once."""

    def traces_of(self, someone: Someone) -> list[Trace]:
        hashes = self._hasher.of_someone(someone) if self._traces else set()
        return list(
            dict.fromkeys(
                trace for each in sorted(hashes & self._traces.keys()) for trace in self._traces[each]
            )
        )

    def withheld_like(self, someone: Someone) -> list[Player]:
        keys = (plain_id(someone.fide_id), *read_name(someone.name).words)
        near = dict.fromkeys(player for key in keys for player in self._withheld.get(key, ()))
        alike = (player for player in near if may_be_same_person(someone, player, self._spellings[player.pk]))
        return list(dict.fromkeys(player.merged_into or player for player in alike))

    def named_in(self, title: str, *, by_surname: bool) -> list[Player]:
        words = read_name(title).words
        near = dict.fromkeys(player for word in words for player in self._withheld.get(word, ()))
        return [
            player.merged_into or player
            for player in near
            if (by_surname and has_surname(player, title))
            or Mentions(player.names, [player]).has_full_name(title)
        ]

    @cached_property
    def _hasher(self) -> Hasher:
        return Hasher()

    @cached_property
    def _traces(self) -> dict[str, list[Trace]]:
        index = defaultdict(list)
        for trace in Trace.objects.select_related("player__merged_into").order_by("pk"):
            for each in trace.hashes:
                index[each].append(trace)
        return index

    @cached_property
    def _players(self) -> list[Player]:
        return list(withheld_players().select_related("merged_into"))

    @cached_property
    def _spellings(self) -> dict[int, list[str]]:
        return spellings_of(self._players)

    @cached_property
    def _withheld(self) -> dict[str, list[Player]]:
        """Withheld players by FIDE id, and by each word of their names."""
        index = defaultdict(list)
        for player in self._players:
            names = (*player.names, *self._spellings[player.pk])
            for key in {
                plain_id(player.fide_id),
                *(word for name in names for word in read_name(name).words),
            } - {""}:
                index[key].append(player)
        return index


def withheld_players() -> QuerySet[Player]:
    """The players who are withheld but not erased."""
    return Player.objects.filter(withheld=True, erased=False).order_by("pk")
