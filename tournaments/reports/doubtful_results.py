"""Games for which the file gives two results. They are unfinished until the arbiter has chosen."""

from collections.abc import Iterator
from typing import Any

from federation.rulebooks.outcomes import outcome
from federation.rulebooks.text import Message
from tournaments import readers
from tournaments.models import Game, Report
from tournaments.readers.report import DOUBTS


def stored_doubts(read: readers.Report) -> list[list[Any]]:
    """For a report's `stated`: a game's round and players, then its doubt. It holds no names."""
    return [[*read.games[index][:3], *doubt] for index, doubt in read.doubts.items()]


def open_doubts(report: Report) -> Iterator[tuple[Game, Message]]:
    """Each game that still awaits the choice, with the reason and the two results."""
    doubts = {tuple(each[:3]): each[3:] for each in report.stated.get("doubts", ())}
    if not doubts:
        return
    names = dict(report.participants.values_list("number", "name"))
    for game in report.games.filter(result="*").order_by("round", "pk"):
        if game.black and (doubt := doubts.get((game.round, game.white, game.black))):
            cause, one, other = doubt
            sides = names[game.white], names[game.black]
            values = {"game": " – ".join(sides), "one": outcome(one, *sides), "other": outcome(other, *sides)}
            yield game, Message(DOUBTS[cause], values)
