"""What a sheet of games says beside a result: forfeits, the clock, the event, the winner and remarks."""

import re

from django.utils.translation import gettext as _

from tournaments.readers import spellings
from tournaments.readers.game_list import Pairing
from tournaments.readers.limits import MAX_TITLE_LENGTH
from tournaments.readers.report import Report
from tournaments.readers.tables.headings import Header
from tournaments.readers.tables.unused import SAMPLE_LENGTH, Unused

_YES = ("yes", "y", "x", "1", "true", "ja", "j", "wahr", "sì", "si", "vero", "بله")
_NO = ("no", "n", "0", "-", "false", "nein", "falsch", "falso", "خیر")
_CLOCK = re.compile(r"time ?control|clock|rate of play|bedenkzeit|cadenza|tempo di \w+|زمان بازی")
_EVENT = re.compile(r"event|tournament|turnier|veranstaltung|torneo|evento|مسابقه")
_RATED = re.compile(r"rated|played|gewertet|gespielt|valida|giocata")
_WINNER = re.compile(r"winner|sieger|gewinner|vincitore|برنده")
_PLAYED = ("1-0", "0-1", "1/2-1/2")


class FurtherColumns:
    def __init__(self, unused: Unused) -> None:
        self._unused = unused
        self._clocks: dict[str, None] = {}
        self._events: dict[str, str] = {}
        self._remarks: list[str] = []

    def read(self, header: Header, row: list[str], game: Pairing) -> Pairing:
        """Return the game, as a forfeit if a column says so."""
        for heading, text in header.unread(row):
            word, value = heading.casefold().strip("?: "), text.casefold()
            is_forfeit_column = bool(spellings.UNPLAYED.search(word))
            if spellings.UNPLAYED.fullmatch(value) or (is_forfeit_column and value in _YES):
                game = game._replace(result=spellings.as_forfeit(game.result))
                self._doubt(game, f"{heading}: {text}" if is_forfeit_column else text)
            elif (is_forfeit_column and value in _NO) or (_RATED.fullmatch(word) and value in _YES):
                continue
            elif _CLOCK.fullmatch(word):
                self._clocks[text[:MAX_TITLE_LENGTH]] = None
            elif _EVENT.fullmatch(word):
                self._events.setdefault(spellings.plain_name(text), text[:MAX_TITLE_LENGTH])
            elif spellings.UNPLAYED.search(value) or Header([heading]).has("remark"):
                self._doubt(game, text)
            elif not (_WINNER.fullmatch(word) and _is_winner(text, game)):
                self._unused.add_cells(game.line, [(heading, text)])
        return game

    def add_to(self, report: Report) -> None:
        report.warnings += self._remarks
        report.clock, *report.other_clocks = list(self._clocks) or [""]
        report.titles = list(self._events.values())
        report.events = len(self._events) or 1

    def _doubt(self, game: Pairing, text: str) -> None:
        if spellings.result(game.result) in _PLAYED:
            remark = _(
                "Line %(line)s says “%(text)s”, and has the result of a played game. If it was a forfeit, "
                "correct it."
            )
            self._remarks.append(remark % {"line": game.line, "text": text[:SAMPLE_LENGTH]})


def _is_winner(text: str, game: Pairing) -> bool:
    result = spellings.result(game.result)
    for colour, side, wins in (("white", game.white, ("1-0", "+-")), ("black", game.black, ("0-1", "-+"))):
        if result in wins:
            is_named = spellings.plain_name(text) == spellings.plain_name(side["name"])
            return is_named or Header([text]).has(colour)
    return spellings.result(text) in (result, "*")
