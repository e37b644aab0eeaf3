"""Choosing whom to compare, where very many people share a name, a word of it, or a birth.

Comparing every line of a file with every one of them would take time that grows with the square.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import chain, islice
from typing import Generic, TypeVar

from players.models import Player
from players.search.comparing import Comparable, exact_birthday
from players.search.names import MOST_WORDS_COMPARED, Name, word_likeness

MOST_COMPARED = 50  # More people than this are a crowd. Up to here, everybody is compared.
FEW = 3  # How many stand for a group whose members are equally likely.
NEIGHBOURS = 6  # How far to each side a similar word is looked for, in alphabetical order.

Item = TypeVar("Item", bound=Hashable)

_EVERYBODY, _NO_BIRTH = "everybody", "no birth"


def birth_groups(person: Comparable) -> list[Hashable]:
    """The groups that a person is filed under. `agreeing_births` finds them again."""
    if not person.birth_year:
        return [_EVERYBODY, _NO_BIRTH]
    return [_EVERYBODY, person.birth_year, (person.birth_year, exact_birthday(person))]


def agreeing_births(person: Comparable) -> list[Hashable]:
    """The groups of those whose birth is known and agrees with this person's, the closest first."""
    if not person.birth_year:
        return []
    if day := exact_birthday(person):
        return [(person.birth_year, day), (person.birth_year, None)]
    return [person.birth_year]


class ByBirth:
    """Players in groups. Those of one group agree equally well with a birth, and have the same `traits`."""

    def __init__(self, players: Iterable[Player], traits: Callable[[Player], Hashable]) -> None:
        self._groups: dict[Hashable, dict[Hashable, list[Player]]] = defaultdict(dict)
        for player in players:
            for birth in birth_groups(player):
                self._groups[birth].setdefault(traits(player), []).append(player)

    def groups_for(self, sought: Comparable) -> list[list[Player]]:
        """The groups whose birth does not contradict this one. Each keeps the order of `players`."""
        births = [*agreeing_births(sought), _NO_BIRTH] if sought.birth_year else [_EVERYBODY]
        return [group for birth in births for group in self._groups.get(birth, {}).values()]


class ByName(Generic[Item]):
    """Finds the few whose names may be similar to a given one."""

    def __init__(self, named: Iterable[tuple[Name, Item]]) -> None:
        self._bearers: dict[str, list[Item]] = defaultdict(list)
        for name, item in named:
            for word in set(name.words[:MOST_WORDS_COMPARED]):
                self._bearers[word].append(item)
        self._forwards = sorted(self._bearers)
        self._backwards = sorted(word[::-1] for word in self._bearers)

    def like(self, name: Name) -> list[Item]:
        """Those with a similar word, the closest and rarest words first. A crowd's word says little."""
        found = sorted(
            (-score, len(self._bearers[known]), known)
            for word in set(name.words[:MOST_WORDS_COMPARED])
            for known in self._near(word)
            if (score := word_likeness(word, known))
        )
        bearers = (
            self._bearers[known][: count if count <= MOST_COMPARED else FEW] for _score, count, known in found
        )
        return list(dict.fromkeys(islice(chain.from_iterable(bearers), MOST_COMPARED)))

    def _near(self, word: str) -> set[str]:
        """A typo leaves either the start or the end of a word as it was. An initial fits too."""
        by_end = (each[::-1] for each in _neighbours(self._backwards, word[::-1]))
        return {*_neighbours(self._forwards, word), *by_end, *({word[0]} & self._bearers.keys())}


def _neighbours(words: list[str], word: str) -> list[str]:
    at = bisect_left(words, word)
    return words[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS]
