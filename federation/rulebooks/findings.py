"""What the admission checks are told about an event, and what they answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from federation.rulebooks.clock import Clock
from federation.rulebooks.text import Message

PASSED, WARNING, FAILED = "passed", "warning", "failed"


class Finding(NamedTuple):
    check: str
    outcome: str
    article: str
    message: Message
    remedy: Message | None = None
    excusable: bool = True  # whether the officer's exception can admit the event all the same
    grave: bool = False  # too grave for the blanket exception of a bulk load


class Entrant(NamedTuple):
    rating: int | None  # the start rating
    sex: str = ""


@dataclass(frozen=True)
class Facts:
    """An event as registered or, once there is a report, as played."""

    kind: str
    first_day: date
    last_day: date
    rounds: int
    clock: Clock | None  # None only for an archive's file that names none
    entrants: Sequence[Entrant] = ()  # empty until the players are known
    sent_on: date | None = None  # None where no deadline applies, or none has been met yet

    @property
    def top_rating(self) -> int:
        return max((entrant.rating or 0 for entrant in self.entrants), default=0)

    @property
    def rated(self) -> int:
        return sum(entrant.rating is not None for entrant in self.entrants)

    @property
    def cycles(self) -> int:
        """How often the players of a round robin meet."""
        return scheduled_cycles(len(self.entrants), self.rounds)


def scheduled_cycles(players: int, rounds: int) -> int:
    rounds_per_cycle = players if players % 2 else players - 1
    return max(1, rounds // max(1, rounds_per_cycle))
