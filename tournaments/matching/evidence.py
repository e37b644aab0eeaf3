"""What speaks for and against a line of a report being a certain player."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count

from federation.acts import VISITOR
from federation.database.bulk import in_batches
from players.models import Player
from players.privacy.publication import is_public, may_choose
from players.search.comparing import SIMILAR, Birth, Comparison
from players.search.finding import plain_id
from players.search.names import fold
from tournaments import readers
from tournaments.models import Participant

Entry = readers.Player | Participant

# A file's rating may be stale or on another scale, so only a wide gap counts against anybody.
CLOSE_RATING_GAP, FAR_RATING_GAP, VERY_FAR_RATING_GAP = 80, 200, 700
# Smaller registers count as this size: in them, a shared name shows a family, not a common name.
MIN_REGISTER_SIZE = 2000


def ids_of(entry: Entry) -> set[str]:
    return {plain_id(entry.national_id), plain_id(entry.fide_id)} - {""}


def expected_namesakes(players: Collection[Player]) -> dict[int, float]:
    """Estimate how many in the register would share each player's full name by chance, by player key."""
    if not players:
        return {}
    register = Player.objects.filter(merged_into=None).order_by()

    def bearers(field: str) -> Counter[str]:
        counts = Counter[str]()
        for batch in in_batches({getattr(player, field) for player in players}):
            counts.update(
                dict(register.filter(**{f"{field}__in": batch}).values_list(field).annotate(Count("pk")))
            )
        return counts

    last, first, size = bearers("last_name"), bearers("first_name"), max(register.count(), MIN_REGISTER_SIZE)
    return {player.pk: last[player.last_name] * first[player.first_name] / size for player in players}


@dataclass(kw_only=True)
class Candidate(Comparison):
    entry: Entry
    ratings: Sequence[int]  # today's, on every list
    holds_id: bool
    is_active: bool  # has played about as recently as the line's most recently active candidate

    @property
    def is_reachable(self) -> bool:
        """Whether the line may be matched to this player.

        A similar name or a bare id does not find a withheld player. The officer is asked about those.
        """
        return self.is_remembered or may_choose(VISITOR, self.player, self.entry.name, with_id=self.holds_id)

    @property
    def is_surname_alone(self) -> bool:
        """With a withheld player's id the surname is enough: the arbiter cannot look up the first name."""
        return not is_public(self.player) and fold(self.entry.name) == fold(self.player.last_name)

    @cached_property
    def gap(self) -> int | None:
        written = self.entry.rating
        return min(abs(written - rating) for rating in self.ratings) if written and self.ratings else None

    @property
    def other_federation(self) -> bool:
        ours, theirs = self.entry.federation.upper(), self.player.federation.upper()
        return bool(ours and theirs and ours != theirs)

    @property
    def has_close_rating(self) -> bool:
        return self.gap is not None and self.gap <= CLOSE_RATING_GAP

    def coincidence(self, report_has_ratings: bool) -> float:
        """The factor by which the line's details change the odds that it is a stranger with this name."""
        if self.gap is not None:
            by_rating = 0.2 if self.has_close_rating else 1.0
        elif report_has_ratings:
            by_rating = 8.0 if self.ratings else 0.5  # Strangers are often unrated.
        else:
            by_rating = 1.0
        by_birth = {Birth.SAME_DAY: 0.0, Birth.SAME_YEAR: 0.03}.get(self.birth, 1.0)
        return by_birth * by_rating * (4 if self.other_federation else 1)

    @cached_property
    def support(self) -> float:
        """The evidence from birth, rating and sex, leaving aside name and id."""
        by_rating = 0.0 if self.gap is None else max(-2.0, 2 - self.gap / 100)
        if self.entry.rating and not self.ratings:
            by_rating = -1.5
        by_birth = {Birth.SAME_DAY: 6, Birth.SAME_YEAR: 3, Birth.UNKNOWN: 0, Birth.DIFFERS: -4}
        return by_birth[self.birth] + by_rating - 1.5 * self.other_sex

    @property
    def score(self) -> float:
        by_name = max(self.likeness, 0.99 * self.is_remembered)
        by_id = (5 if by_name >= SIMILAR else 2) * self.holds_id
        both_unrated = not self.entry.rating and not self.ratings
        hints = (both_unrated + self.is_active) / 2 - self.other_federation - bool(self.player.died_on)
        return 20 * by_name + by_id + self.support + hints
