"""Results as people type them, always from the first-named player's side."""

import re

from anyascii import anyascii

from federation.rulebooks.results import PAIRED_RESULTS

_ONE_SIDE = {"1": "1-0", "0": "0-1", "1/2": "1/2-1/2", "+": "+-", "-": "-+", "": "*"}
_BYES = {"1": "bye-1", "1/2": "bye-1/2", "0": "bye-0", "+": "+", "-": "-"}


def _plain(text: str) -> str:
    text = re.sub(r"0?[.,]5|=", "1/2", anyascii(text).upper().replace(" ", "").replace(":", "-"))
    return {"+--": "+-", "--+": "-+", "---": "--"}.get(text, text)


def read_result(text: str, *, paired: bool = True) -> str | None:
    plain = _plain(text)
    if not paired:
        return _BYES.get(plain)
    return plain if plain in PAIRED_RESULTS else _ONE_SIDE.get(plain)


def read_results(text: str, meetings: int) -> list[str | None]:
    """Read a grid's cell for a pair who meet `meetings` times.

    `1 - 0` is read as three games only if at least three are due.
    """
    if meetings == 1 and text and (result := read_result(text)):
        return [result]
    if meetings < 3:
        text = re.sub(r"(?<=[^\s+-])\s*[-:–—−]\s*(?=[^\s+-])", "-", text)
    return [read_result(word) for word in text.split()]


def as_typed(result: str) -> str:
    shortest = {code: text for text, code in (*_ONE_SIDE.items(), *_BYES.items())}
    return shortest.get(result, result).replace("1/2", "½")


def from_other_side(result: str) -> str:
    """The same result from the other side."""
    if result in ("+-", "-+", "--", "*"):
        return result[::-1]
    return "-".join(reversed(result.split("-")))
