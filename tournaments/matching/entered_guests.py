"""The ratings that an event's entry list gives for its guests."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from players.search.comparing import SIMILAR
from players.search.crowds import MOST_COMPARED, ByName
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
        # Indexed, so that a large event does not compare every name with every other.
        self._by_form: dict[str, set[EnteredGuest]] = defaultdict(set)
        self._by_word: dict[str, set[EnteredGuest]] = defaultdict(set)
        for guest in self.guests:
            for form in guest.name.forms:
                self._by_form[form].add(guest)
            for word in guest.name.words:
                self._by_word[word].add(guest)
        self.rating_of, self.like = cache(self._rating_of), cache(self._like)

    def missing_from(self, names: Iterable[str]) -> list[EnteredGuest]:
        present = {guest for name in set(names) for guest in self.like(name)}
        return [guest for guest in self.guests if guest not in present]

    def _rating_of(self, written: str) -> int | None:
        """The rating that was entered under this very name, unless namesakes differ in it."""
        ratings = {guest.rating for guest in self._named(read_name(written))}
        return ratings.pop() if len(ratings) == 1 else None

    def _like(self, written: str) -> set[EnteredGuest]:
        """Those who were entered under this name or, failing that, under similar ones."""
        name = read_name(written)
        return self._named(name) or {
            guest for guest in self._candidates(name) if likeness(name, guest.name) >= SIMILAR
        }

    def _named(self, name: Name) -> set[EnteredGuest]:
        return set().union(*(self._by_form.get(form, ()) for form in name.forms))

    def _candidates(self, name: Name) -> Iterable[EnteredGuest]:
        bearers = [self._by_word.get(word, set()) for word in set(name.words)]
        return self._by_name.like(name) if sum(map(len, bearers)) > MOST_COMPARED else set().union(*bearers)

    @cached_property
    def _by_name(self) -> ByName[EnteredGuest]:
        return ByName((guest.name, guest) for guest in self.guests)
