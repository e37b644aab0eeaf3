"""Messages for people. Rulebooks mark them; the pages translate them."""

from collections.abc import Mapping
from typing import NamedTuple


def gettext_noop(text: str) -> str:
    """Mark a text for the translation catalogue without needing Django."""
    return text


class Message(NamedTuple):
    """A marked text with %(name)s places, and the figures that fill them."""

    text: str
    figures: Mapping[str, object] = {}

    def __str__(self) -> str:
        return self.text % self.figures
