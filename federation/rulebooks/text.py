"""Messages for people. Rulebooks mark them; the pages translate them."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from federation.rulebooks.calculation.tables import half_up


def gettext_noop(text: str) -> str:
    """Mark a text for the translation catalogue without needing Django."""
    return text


class Listed(tuple[object, ...]):
    """A list of games or names, as a value in a message.

    The message shows the first few. An officer's exception stores them all, and covers only that exact list.
    """

    SHOWN = 8

    def in_words(self, each: Callable[[object], object] = str) -> str:
        words = [str(each(item)) for item in self[: self.SHOWN]]
        return "; ".join(words + ["…"] * (len(self) > self.SHOWN))

    __str__ = in_words


class Message(NamedTuple):
    """A text marked for translation, with %(name)s placeholders and the values that fill them."""

    text: str
    values: Mapping[str, object] = {}

    def __str__(self) -> str:
        return self.text % self.values


def points(half_points: int) -> str:
    """7 gives 3½."""
    whole, half = divmod(half_points, 2)
    return f"{whole or ''}½" if half else str(whole)


def hundredths(amount: int) -> str:
    """-5 gives −0.05."""
    return f"{'−' if amount < 0 else ''}{abs(amount) // 100}.{abs(amount) % 100:02}"


def decimal(number: Fraction | int) -> str:
    """A whole number as it is, any other to two places."""
    return str(number) if number == int(number) else hundredths(half_up(100 * number))


def signed(number: Fraction | int) -> str:
    return f"{'+' if number > 0 else '−' if number < 0 else ''}{decimal(max(number, -number))}"
