"""An *offer* is a line or text that might name a player. The officer chooses which offers to act on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from federation.acts import Actor

MOST_OFFERED = 200  # for lines, and again for texts. This keeps the form under the server's limit on fields.


@dataclass
class Offer:
    key: str
    label: str
    value: str
    is_likely: bool  # A likely offer is ticked by default.
    # Run if the offer is chosen. Each step gets the actor and the replacement text.
    steps: list[Callable[[Actor, str], object]] = field(default_factory=list)
    proposed: str | None = None  # None where there is no text to edit
    longest: int | None = None
    undo: Callable[[Actor], object] | None = None  # run if it was chosen before, but is not now

    def __str__(self) -> str:
        return f"{self.label}: {self.value}"


# The chosen offers' keys, each with the replacement text, or "" for an offer that has no text.
Chosen = Mapping[str, str]


def likeliest(offers: Sequence[Offer]) -> list[Offer]:
    return sorted(offers, key=lambda offer: not offer.is_likely)[:MOST_OFFERED]


def carry_out(by: Actor, offers: Sequence[Offer], chosen: Chosen) -> None:
    for offer in offers:
        if offer.key in chosen:
            for step in offer.steps:
                step(by, chosen[offer.key])
        elif offer.undo:
            offer.undo(by)
