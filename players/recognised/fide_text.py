"""FIDE's list as fixed-width text, streamed.

A name or a list of titles that is too long for its column pushes the rest of the line along.
"""

import re
from collections.abc import Iterator
from datetime import date
from io import TextIOWrapper
from typing import IO

from django.utils.translation import gettext as _

from federation.acts import ActError
from players.recognised.fide import player_row
from players.recognised.rows import LeftOut, RecognisedRow, cut_off, does_not_fit, not_a_list

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
RATING_HEADINGS = {"srtng": "standard", "rrtng": "rapid", "brtng": "blitz"}
TEXT_HEADINGS = {"id number": "fideid", "name": "name", "fed": "country", "sex": "sex"}
MAX_LINE_LENGTH = 1000
# The last column before the figures, FOA, is mostly blank. So they begin up to this far after long titles.
MAX_GAP = 5
# A long name runs up to the federation and the sex, either of which may be blank.
REST_OF_NAME = re.compile(r"(?:(?! {3}).)*?(?=\D{3} [MF]  )|(?:(?! {3}).)*?(?=\D{3} \D  )")
REST_OF_TITLES = re.compile(rf"(?: {{0,{MAX_GAP - 1}}}[^\d\s])*")
FEDERATION_AND_SEX = re.compile(r"[A-Z]{3} [MF] ")


class _Text(TextIOWrapper):
    def close(self) -> None:
        """Leave the file open: it is the caller's."""


def read_text(file: IO[bytes], month: date, speed: str, left_out: LeftOut) -> Iterator[RecognisedRow]:
    lines = enumerate(_lines(file), 1)
    header = next((line.lower() for _n, line in lines if line.lower().lstrip().startswith("id number")), "")
    columns = _Columns(header, month, speed)
    broken_off = 0  # the latest line's number, if it is unreadable and short
    for n, line in lines:
        if not line.strip(" \t\n\x1a"):
            continue
        try:
            cells = columns.cells(line, n)
            row = player_row(cells, month, n)
            if not row.fide_id:
                raise does_not_fit(n)
        except ActError as error:
            broken_off = n if len(line) < columns.width or not line.endswith("\n") else 0
            left_out.add(n, error)
            continue
        born = cells["birthday"]
        if (
            not line.endswith("\n")
            and len(born) < 4
            and set(born) != {"0"}
            and not (born and line[-1] == " ")
        ):
            raise cut_off(n)
        broken_off = 0
        yield row
    if broken_off:
        raise cut_off(broken_off)


def _lines(file: IO[bytes]) -> Iterator[str]:
    """Of a line that is too long, only the beginning is kept."""
    text = _Text(file, "utf-8-sig", errors="replace")
    while line := text.readline(MAX_LINE_LENGTH):
        rest = line
        while len(rest) == MAX_LINE_LENGTH and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE_LENGTH)
        yield line + "\n" if rest is not line and rest.endswith("\n") else line


class _Columns:
    """Where the header puts each cell."""

    def __init__(self, header: str, month: date, single_speed: str) -> None:
        self.texts: dict[str, slice] = {}
        self.figures: dict[str, slice] = {}
        speed = ""
        # The added blanks give the last column room for a year or a rating.
        for found in re.finditer(r"(?P<heading>id number|\S+)\s*", header.rstrip() + "  "):
            heading, column = found["heading"], slice(*found.span())
            if heading in TEXT_HEADINGS:
                self.texts[TEXT_HEADINGS[heading]] = column
            elif heading in RATING_HEADINGS or _is_this_month(heading, month):
                speed = RATING_HEADINGS.get(heading, single_speed)
                self.figures[f"{speed}_rating"] = column
            elif speed and heading in ("gms", f"{speed[0]}gm"):
                self.figures[f"{speed}_games"] = column
            elif speed and heading in ("k", f"{speed[0]}k"):
                self.figures[f"{speed}_k"] = column
            elif heading == "b-day":
                self.figures["birthday"] = column
        if not speed or "name" not in self.texts or "birthday" not in self.figures:
            raise not_a_list()
        self.name = self.texts["name"]
        self.figures_start = min(column.start for column in self.figures.values())
        self.width = max(column.stop for column in self.figures.values())
        self.ends_in_flag = header[self.width :].strip() in ("", "flag")

    def cells(self, line: str, n: int) -> dict[str, str]:
        if not self.name.stop < len(line) < MAX_LINE_LENGTH:
            raise does_not_fit(n)
        line = line.rstrip("\n\x1a") + " " * self.width
        pushed = self._pushed_by_name(line)
        cells = {key: line[at.start + pushed : at.stop + pushed] for key, at in self.texts.items()}
        cells["fideid"] = line[self.texts["fideid"]]
        cells["name"] = line[self.name.start : self.name.stop + pushed]
        start = self.figures_start + pushed
        titles = REST_OF_TITLES.match(line, start - MAX_GAP)
        start = max(start, titles.end()) if titles else start
        for gap in range(MAX_GAP + 1):
            if figures := self._figures(line, start + gap - self.figures_start, flush_left=True):
                return cells | figures
            if line[start + gap] != " ":
                break
        # Where nothing has pushed the line, a figure may stand anywhere in its column.
        if start == self.figures_start and (figures := self._figures(line, 0, flush_left=False)):
            return cells | figures
        raise does_not_fit(n)

    def _pushed_by_name(self, line: str) -> int:
        """It is negative if a name with accents was padded to a number of bytes."""
        end = self.name.stop
        if not line.isascii() and FEDERATION_AND_SEX.match(line, end + len(line) - len(line.encode())):
            return len(line) - len(line.encode())
        rest = REST_OF_NAME.match(line, end)
        return rest.end() - end if rest else 0

    def _figures(self, line: str, pushed: int, *, flush_left: bool) -> dict[str, str] | None:
        """The figures, if the line is pushed this far: each is whole in its column, and none is outside."""
        before, after = line[self.figures_start + pushed - 1], line[self.width + pushed :]
        if before.isdecimal() or (self.ends_in_flag and any(map(str.isdecimal, after.strip()))):
            return None
        figures = {}
        for key, at in self.figures.items():
            cell = line[at.start + pushed : at.stop + pushed]
            figures[key] = cell.strip()
            if not cell.endswith(" ") or (flush_left and not cell.startswith(figures[key])):
                return None
        return figures


def _is_this_month(heading: str, month: date) -> bool:
    """A single list heads its ratings with its month. Refuse another month's."""
    if heading[:3] not in MONTHS or not heading[3:].isdecimal():
        return False
    if heading != f"{MONTHS[month.month - 1]}{month:%y}":
        names = {"heading": heading.upper(), "month": f"{month:%Y-%m}"}
        raise ActError(_("This list is headed %(heading)s, so it is not that of %(month)s.") % names)
    return True
