"""What only may be a player's, and is offered to the officer to choose from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from federation.acts import Actor

MOST_OFFERED = 200  # of lines, and of texts. It keeps the form under the server's limit on fields.


@dataclass
class Offer:
    key: str
    label: str
    value: str
    is_likely: bool  # then it comes ticked
    steps: list[Callable[[Actor, str], object]] = field(
        default_factory=list
    )  # if chosen; each gets the new text
    proposed: str | None = None  # None where there is no text to edit
    longest: int | None = None
    undo: Callable[[Actor], object] | None = None  # if it was chosen before, and is not now

    def __str__(self) -> str:
        return f"{self.label}: {self.value}"


# By an offer's key, the text that takes its place. "" for one with no text.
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
