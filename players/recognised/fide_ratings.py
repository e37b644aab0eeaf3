"""Players' FIDE ratings, from the newest FIDE list of each speed."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from federation.database.bulk import among
from players.models import Player, RecognisedEntry, RecognisedList
from players.models.recognised import SPEEDS
from players.recognised.lookup import fide_key, may_be


class FideRating(NamedTuple):
    speed: str
    rating: int | None  # None if unrated
    month: date

    @property
    def speed_in_words(self) -> str:
        return str(SPEEDS[self.speed])


@dataclass
class FideRatings:
    ratings: list[FideRating] = field(default_factory=list)  # of the speeds whose list has the player
    is_somebody_else: bool = False  # A list has another name or year of birth under the player's id.


def fide_ratings(players: Collection[Player]) -> dict[int, FideRatings]:
    """By key, for the players who have a FIDE id, in two queries. Empty if no FIDE list is in use.

    The caller must have checked that the players may be shown.
    """
    ids = {player: key for player in players if (key := fide_key(player.fide_id))}
    ready = RecognisedList.objects.filter(source=RecognisedList.Source.FIDE, state=RecognisedList.State.READY)
    newest = {speed: each for each in ready.order_by("month", "pk") for speed in each.speeds} if ids else {}
    if not newest:
        return {}
    entries = defaultdict(list)
    for entry in RecognisedEntry.objects.filter(
        among("fide_id", ids.values()), listed_in__in=newest.values()
    ):
        entries[entry.listed_in_id, entry.fide_id].append(entry)
    found = {player.pk: FideRatings() for player in ids}
    for player, key in ids.items():
        for speed in (each for each in SPEEDS if each in newest):
            listed = newest[speed]
            with_id = entries[listed.pk, key]
            if own := next((each for each in with_id if may_be(each, player.names, player.birth_year)), None):
                found[player.pk].ratings.append(FideRating(speed, getattr(own, speed), listed.month))
            elif with_id:
                found[player.pk].is_somebody_else = True
    return found
