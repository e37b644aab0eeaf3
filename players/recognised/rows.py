"""What every list's reader yields."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from federation.acts import ActError

RATINGS, YEARS, IDS = range(500, 3501), range(1800, 2200), range(1, 10**12)


class RecognisedRow(NamedTuple):
    fide_id: int | None
    name: str
    birth_year: int | None
    standard: int | None = None
    rapid: int | None = None
    blitz: int | None = None


def number(text: str, within: range, line: int) -> int | None:
    """Read a number in the range. An empty cell or 0 means unrated or unknown, and gives None."""
    text = text.strip().removesuffix(".0")  # as a spreadsheet may save it
    if not text.strip("0"):
        return None
    if len(text) > 15 or not text.isdecimal() or int(text) not in within:
        cause = _("Line %(line)s: “%(text)s” should be an id, a rating or a year of birth.")
        raise ActError(cause % {"line": line, "text": printable(text[:30])})
    return int(text)


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def clean_name(text: str) -> str:
    return " ".join(printable(text).split())[:120]


def cut_off(line: int) -> ActError:
    return ActError(_("The list is cut off at line %(line)s. Download it again.") % {"line": line})


def not_a_list() -> ActError:
    return ActError(_("This is neither FIDE's list (text or XML) nor the Italian federation's allin.csv."))
