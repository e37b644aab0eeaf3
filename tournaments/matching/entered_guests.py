"""The ratings that an event's entry list gives for its guests."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from players.search.comparing import SIMILAR
from players.search.names import Name, likeness, read_name
from tournaments.models import Event


class EnteredGuest(NamedTuple):
    written: str
    name: Name
    rating: int | None


class EnteredGuests:
    def __init__(self, event: Event) -> None:
        lines = event.entrants.filter(player=None).values_list("name", "rating")
        self.guests = [EnteredGuest(written, read_name(written), rating) for written, rating in lines]
        # Indexed by word, so that a large event does not compare every name with every other.
        self.by_word: dict[str, list[EnteredGuest]] = defaultdict(list)
        for guest in self.guests:
            for word in guest.name.words:
                self.by_word[word].append(guest)

    def rating_of(self, name: str) -> int | None:
        """The rating that was entered under this very name, unless namesakes differ in it."""
        ratings = {guest.rating for guest in self._named(name, 1)}
        return ratings.pop() if len(ratings) == 1 else None

    def like(self, name: str) -> set[EnteredGuest]:
        """Those who were entered under this name or, failing that, under similar ones."""
        return self._named(name, 1) or self._named(name, SIMILAR)

    def missing_from(self, names: Iterable[str]) -> list[EnteredGuest]:
        present = {guest for name in names for guest in self.like(name)}
        return [guest for guest in self.guests if guest not in present]

    def _named(self, written: str, least_likeness: float) -> set[EnteredGuest]:
        name = read_name(written)
        candidates = {guest for word in name.words for guest in self.by_word.get(word, ())}
        return {guest for guest in candidates if likeness(name, guest.name) >= least_likeness}
