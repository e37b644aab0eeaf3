"""A game's result in words that name the winner. "0-1" leaves it open from which side to read."""

from dataclasses import dataclass

from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _

# The player in each text is the first, unless the result is in _FOR_THE_SECOND.
_WORDS = {
    "1-0": _("%(player)s won"),
    "1/2-1/2": _("Draw"),
    "+-": _("%(player)s won by forfeit"),
    "--": _("Not played, and no points"),
    "1/2-0": _("Half a point for %(player)s, none for %(opponent)s"),
    "0-0": _("Played, and lost by both"),
    "W-L": _("%(player)s won without a move"),
    "D-D": _("Draw without a move"),
    "D-L": _("Half a point for %(player)s without a move, none for %(opponent)s"),
    "L-L": _("Lost by both without a move"),
    "*": _("No result yet"),
    "bye-1": _("A bye: one point"),
    "bye-1/2": _("A bye: half a point"),
    "bye-0": _("A bye: no point"),
    "+": _("Won by forfeit"),
    "-": _("Lost by forfeit"),
}
_FOR_THE_SECOND = {"0-1": "1-0", "-+": "+-", "0-1/2": "1/2-0", "L-W": "W-L", "L-D": "D-L"}


def outcome(result: str, first: object, second: object = "") -> Message:
    if result in _FOR_THE_SECOND:
        result, first, second = _FOR_THE_SECOND[result], second, first
    return Message(_WORDS[result], {"player": first, "opponent": second})


@dataclass(frozen=True)
class NamedResult:
    """A game, as a value in a message."""

    result: str
    first: str
    second: str = ""  # none for a bye

    @property
    def pairing(self) -> str:
        return " – ".join(filter(None, (self.first, self.second)))

    @property
    def message(self) -> Message:
        values = {"pairing": self.pairing, "outcome": outcome(self.result, self.first, self.second)}
        return Message("%(pairing)s: %(outcome)s", values)

    def __str__(self) -> str:
        """An officer's exception stores this, and compares it later. So it must not change."""
        return f"{self.pairing} {self.result}"


def named_game(round_: int | None, result: str, first: str, second: str = "") -> Message:
    """Such as "Round 2: Aster – Birch: Birch won"."""
    values = {"round": round_, "game": NamedResult(result, first, second)}
    return Message(_("Round %(round)s: %(game)s") if round_ else "%(game)s", values)
