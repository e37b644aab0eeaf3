"""What every list's reader yields."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from federation.acts import ActError

RATINGS, IDS = range(500, 3501), range(1, 10**12)
FIRST_YEAR = 1800


class RecognisedRow(NamedTuple):
    fide_id: int | None
    name: str
    birth_year: int | None
    standard: int | None = None
    rapid: int | None = None
    blitz: int | None = None
    federation: str = ""
    sex: str = ""  # "m" or "f"
    standard_games: int | None = None
    rapid_games: int | None = None
    blitz_games: int | None = None
    standard_k: int | None = None
    rapid_k: int | None = None
    blitz_k: int | None = None


class LeftOut:
    """The lines that cannot be read. A few are left out, but many mean that the file is damaged."""

    FEW, MOST = 3, 100

    def __init__(self) -> None:
        self.lines: list[int] = []
        self.causes: list[str] = []

    def add(self, line: int, error: ActError) -> None:
        self.lines.append(line)
        self.causes.append(str(error))
        if len(self.lines) > self.MOST:
            raise self._refusal()

    def checked(self, rows: Iterator[RecognisedRow]) -> Iterator[RecognisedRow]:
        """Pass the rows on. At their end, refuse if more than a few, and over 1 in 100, were left out."""
        read = 0
        for row in rows:
            read += 1
            yield row
        if len(self.lines) > max(min(self.FEW, read), read // 100):
            raise self._refusal()

    def _refusal(self) -> ActError:
        return ActError(_("Too many lines of this list cannot be read."), *self.causes)


def number(text: str, within: range, line: int) -> int | None:
    """Read a number in the range. An empty cell or 0 means unrated or unknown, and gives None."""
    text = text.strip().removesuffix(".0")  # as a spreadsheet may save it
    if not text.strip("0"):
        return None
    if len(text) > 15 or not text.isdecimal() or int(text) not in within:
        raise _not_a_figure(text, line)
    return int(text)


def count(text: str, line: int) -> int | None:
    """Read a number of games, or a K. Only an empty cell gives None."""
    if not (text := text.strip()):
        return None
    if len(text) > 3 or not text.isdecimal():
        raise _not_a_figure(text, line)
    return int(text)


def year_of_birth(text: str, month: date) -> int | None:
    """Lists have years such as 199 and 9999. These are unknown years."""
    text = text.strip().removesuffix(".0")
    return (
        int(text) if len(text) == 4 and text.isdecimal() and FIRST_YEAR <= int(text) <= month.year else None
    )


def _not_a_figure(text: str, line: int) -> ActError:
    cause = _("Line %(line)s: “%(text)s” is not a figure that fits its column.")
    return ActError(cause % {"line": line, "text": printable(text[:30])})


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def clean_name(text: str) -> str:
    return " ".join(printable(text).split())[:120]


def does_not_fit(line: int) -> ActError:
    return ActError(_("Line %(line)s does not fit the list's columns.") % {"line": line})


def cut_off(line: int) -> ActError:
    return ActError(_("The list is cut off at line %(line)s. Download it again.") % {"line": line})


def not_a_list() -> ActError:
    return ActError(
        _("This is neither FIDE's list (text or XML) nor the Italian federation's allin.csv."),
        closing=_("For another federation's list, name that federation."),
    )
