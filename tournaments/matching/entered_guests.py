"""The ratings that an event's entry list gives for its guests."""

from collections import defaultdict

from players.search.comparing import SIMILAR
from players.search.names import Name, likeness, read_name
from tournaments.models import Event


class EnteredGuests:
    def __init__(self, event: Event) -> None:
        # Indexed by word, so that a large event does not compare every name with every other.
        self.by_word: dict[str, list[tuple[Name, int | None]]] = defaultdict(list)
        for written, rating in event.entrants.filter(player=None).values_list("name", "rating"):
            name = read_name(written)
            for word in name.words:
                self.by_word[word].append((name, rating))

    def rating_of(self, name: str) -> int | None:
        """The rating that was entered under this very name, unless namesakes differ in it."""
        ratings = self._ratings(read_name(name), 1)
        return ratings.pop() if len(ratings) == 1 else None

    def possible_ratings(self, name: str) -> set[int | None]:
        """The ratings that were entered under this name or, failing that, under similar ones."""
        written = read_name(name)
        return self._ratings(written, 1) or self._ratings(written, SIMILAR)

    def _ratings(self, written: Name, least_likeness: float) -> set[int | None]:
        candidates = {each for word in written.words for each in self.by_word.get(word, ())}
        return {rating for name, rating in candidates if likeness(written, name) >= least_likeness}
