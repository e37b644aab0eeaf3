"""Name what a table holds that no reader uses. It may say that a game is not to be rated."""

import re
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from tournaments.readers.chess_titles import fide_title
from tournaments.readers.limits import MAX_TITLE_LENGTH
from tournaments.readers.report import Fault
from tournaments.readers.spellings import UNPLAYED
from tournaments.readers.tables.headings import Header

SAMPLE_LENGTH = 80

_HARMLESS_HEADING = re.compile(
    r"(?:white|black|weiss|schwarz|bianco|nero)?"
    r"(?:bo|bd|br|board|brett|sc|scacchiera|table|tisch|tav|tavolo|game|partie|partita|میز"
    r"|club\w*|team|verein\w*|mannschaft|circolo|societ[aà]|squadra|city|ort|citt[aà]|country|region"
    r"|prov\w*|school|schule|scuola|باشگاه|تیم|شهر|typ|type|gr|cat|category|kat|categoria|age|alter|flag"
    r"|(?:tb|wtg|des)\d*|tiebreak\d*|bh\w*|buc\w*|sb|sonn\w*|rp|tpr|perf\w*|aro|k|(?:rtg|elo|rating)\w*"
    r"|eco|opening|moves|pgn|link|email|site|venue|room)(?:no|nr|number)?"
)
_FIGURE = re.compile(r"[\d\W½]*")
_PROGRAM_FOOTER = re.compile(
    r"chess-results|swiss.?(?:manager|perfect)|\bvega\b|^(?:annotation|anmerkung|annotazione|legend[ae]?)\W*$"
    r"|^(?:tie.?break|wtg|wertung|spareggio|tb) ?\d"
    r"|^(?:(?:made|created|generated) (?:with|by)|erstellt mit|creato con)"
    r"|^(?:last update|letzte aktualisierung|ultimo aggiornamento)",
    re.IGNORECASE,
)
_NOT_RATED = re.compile(r"not (?:to be )?rated|unrated|nicht (?:ge|zu )werte|non (?:valid|omologat)")


class Unused:
    """Collects a table's unread cells and lines. A column is named once, with its first value."""

    def __init__(self) -> None:
        self._columns: dict[str, tuple[int, str]] = {}
        self._lines: list[tuple[int, str]] = []

    def add_cells(self, line: int, cells: Iterable[tuple[str, str]]) -> None:
        """Each cell comes with its heading."""
        for heading, text in cells:
            if heading not in self._columns and not _is_harmless(heading, text):
                self._columns[heading] = line, text

    def add_player(self, line: int, header: Header, row: list[str]) -> None:
        """Beside a player a figure is a tie-break or a statistic, and programs have many names for those."""
        self.add_cells(line, (each for each in header.unread(row) if not _FIGURE.fullmatch(each[1])))

    def add_line(self, line: int, row: list[str]) -> None:
        text = " ".join(filter(None, row))
        if not _FIGURE.fullmatch(text) and not _PROGRAM_FOOTER.search(text):
            self._lines.append((line, text))

    def add_title(self, line: int, row: list[str]) -> None:
        """A row above the table may say anything, so it is named only if it speaks against rating."""
        text = " ".join(row)[:MAX_TITLE_LENGTH].lower()
        if UNPLAYED.search(text) or _NOT_RATED.search(text):
            self.add_line(line, row)

    def remarks(self, named: list[str]) -> Iterator[str]:
        """The columns that are `named` have a remark already."""
        cause = _("The column “%(heading)s” was not read. It has “%(text)s”. Check whether that matters.")
        for heading, (line, text) in self._columns.items():
            values = {"heading": heading[:SAMPLE_LENGTH] or "–", "text": text[:SAMPLE_LENGTH]}
            if heading not in named:
                yield str(Fault(line, cause % values))
        cause = _("“%(text)s” was not read. Check whether that matters.")
        for line, text in self._lines:
            yield str(Fault(line, cause % {"text": text[:SAMPLE_LENGTH]}))


def _is_harmless(heading: str, text: str) -> bool:
    if not heading:  # Programs give no heading to titles, numbers and the dash between two players.
        return bool(_FIGURE.fullmatch(text) or fide_title(text) or text.lower() in ("m", "w", "f", "vs"))
    return text == heading or bool(_HARMLESS_HEADING.fullmatch(re.sub(r"\W", "", heading[:40].casefold())))
