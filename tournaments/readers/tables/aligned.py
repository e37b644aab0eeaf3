"""Crosstables in plain text, whose columns are lined up with blanks."""

import re
from itertools import pairwise, takewhile

from django.utils.translation import gettext as _

from federation.files.sheets import Sheet, plain
from tournaments.readers.chess_titles import fide_title
from tournaments.readers.limits import MAX_ROWS
from tournaments.readers.report import unreadable
from tournaments.readers.tables.headings import Header

_MAX_WIDTH = 1000
_VEGA_HEADER = re.compile(r"[^|]*\b(?:name|nome) [^|]*\| ?1(?: \d+)* ?(?:\||$)", re.IGNORECASE)
_VEGA_PLAYER = re.compile(
    r"(?P<number>\d+) (?P<name>.+?) (?:\(W\) ?)?(?P<rating>\d{1,4}) "
    r"(?P<codes>(?:\S{1,3} ){0,3})(?P<points>\d+(?:[.,]\d+)?) ?",
    re.I,
)


def _lines(text: str) -> list[str]:
    return [line[:_MAX_WIDTH] for line in text.split("\n", MAX_ROWS)]


def vega(text: str) -> Sheet:
    """Return a Vega crosstable's rows, or none. Vega pads names by byte, so positions are unreliable."""
    lines = list(map(plain, _lines(text))) if "|" in text else []
    at = next((at for at, line in enumerate(lines[:100]) if _VEGA_HEADER.match(line)), None)
    if at is None:
        return []
    _player_headings, round_headings, *other_sections = lines[at].split("|")
    rounds = round_headings.split()
    if len(rounds) == 1 and len(other_sections) > 1:  # The bars separate all columns, so it is not Vega's.
        return []
    rows = [[line] for line in lines[:at]] + [["No", "Name", "Rtg", "Title", "Fed", "Pts", *rounds]]
    for number, line in enumerate(lines[at + 1 :], at + 2):
        left, cells = [*line.split("|"), ""][:2]
        found = _VEGA_PLAYER.fullmatch(left)
        if found and len(cells.split()) == len(rounds):
            words = found["codes"].split()
            title = next((word for word in words if len(word) > 1 and fide_title(word)), "")
            federation = next((w for w in words if len(w) == 3 and not fide_title(w)), "")
            rows.append(
                [*found.group("number", "name", "rating"), title, federation, found["points"], *cells.split()]
            )
        elif found or re.match(r"\d+ \D", line):
            cause = _(
                "This line should have a number, a name, a rating, points and %(count)s results. "
                "It was changed, or the table is cut off."
            )
            raise unreadable(cause % {"count": len(rounds)}, number)
        else:
            rows.append([])
    return rows


def columns(text: str) -> Sheet:
    """Return any other crosstable's rows, or none.

    It is split where the headings and all numbered lines have a blank.
    """
    lines = [line.expandtabs()[:_MAX_WIDTH] for line in _lines(text)]
    headers = (Header(line.split()) for line in lines[:100])
    at = next((at for at, header in enumerate(headers) if header.is_crosstable), None)
    if at is None:
        return []
    table = {n for n, line in enumerate(lines) if n == at or (n > at and re.match(r"\s*\d", line))}
    used = {column for n in table for column, letter in enumerate(lines[n]) if not letter.isspace()}
    starts = [column for column in sorted(used) if column - 1 not in used]
    # A blank inside names or results can run down the whole table, so cut only where there is a heading.
    ends = [*starts[1:], _MAX_WIDTH]
    cuts = [start for start, end in zip(starts, ends, strict=True) if lines[at][start:end].strip()]

    def cells(line: str) -> list[str]:
        within = takewhile(lambda cut: cut < len(line), cuts[1:])
        return [plain(line[a:b]) for a, b in pairwise([0, *within, None])]

    return [cells(line) if n in table else [] for n, line in enumerate(lines)]
