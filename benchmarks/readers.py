"""Each reader's worst input at one and ten times the size. Growth with the square shows as 100 times."""

import gc
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from io import BytesIO

from django.db import transaction

from benchmarks import worst_inputs
from benchmarks.measuring import Measurement, in_child, ratio
from benchmarks.worst_inputs import Input, accents, words
from federation.acts import SYSTEM, ActError
from federation.models import RatingList
from federation.office.acts import found_office
from federation.office.current import today
from federation.rulebooks.clock.controls import ClockError, parse_clock
from players.importing.matching import find_players
from players.importing.questions import Answers
from players.importing.register_file import read_register
from players.models import Player
from players.privacy.mentions import Mentions
from players.recognised.files import open_list
from players.search.names import fold, read_name
from ratings.importing.newcomers_file import read_games
from tournaments import readers
from tournaments.events.acts import register_event
from tournaments.events.entry_list import set_entry_list
from tournaments.matching.entered_guests import EnteredGuests
from tournaments.matching.matcher import match_players
from tournaments.models import Event

MOST_TIMES = 20
RUNS = 3

Work = Callable[[], object]
Case = Callable[[int], Work]  # prepares the work for a size


def measure() -> Iterator[Measurement]:
    found_office("Benchmark", [("standard", "fsaa")], "UTC")
    for name, _case in _cases():
        small, large = (min(in_child(_seconds, name, size) for _run in range(RUNS)) for size in (1, 10))
        yield ratio(name, large, "a tenth of the size", small, MOST_TIMES)


def _seconds(name: str, size: int) -> float:
    """Processor time, with a workbook's process. It runs in a fresh child, so that nothing is cached."""

    def used() -> float:
        return time.process_time() + (times := os.times()).children_user + times.children_system

    with transaction.atomic():
        work = dict(_cases())[name](size)
        gc.collect()  # Otherwise only the larger size pays for the first full collection.
        start = used()
        with suppress(readers.UnreadableError, ActError, ClockError):
            work()
        seconds = used() - start
        transaction.set_rollback(True)
    return seconds


def _cases() -> Iterator[tuple[str, Case]]:
    for name, make in worst_inputs.REPORTS.items():
        yield f"Report: {name}", partial(_file, readers.read_report, make)
    for name, make in worst_inputs.REGISTERS.items():
        yield f"Register: {name}", partial(_file, lambda data: read_register(data, "cp1252", today()), make)
    yield (
        "Newcomers' games: faulty rows",
        partial(_file, lambda data: read_games(data, "cp1252", today()), worst_inputs.faulty_games),
    )
    for name, make in worst_inputs.RECOGNISED_LISTS.items():
        yield f"Recognised list: {name}", partial(_file, _read_list, make)
    yield "Clock: one long number", lambda size: partial(parse_clock, "9" * 30 * size)
    yield "Name: accents on one letter", lambda size: partial(read_name, accents(6000 * size))
    yield "Mentions: a name over and over", _mentions
    yield "Matching: namesakes with ids", partial(_matching, with_ids=True)
    yield "Matching: namesakes without ids", partial(_matching, with_ids=False)
    yield "Matching: namesakes, each misspelt in its own way", _misspelt
    yield "Register: new namesakes", partial(_importing, registered=0)
    yield "Register: namesakes of registered players", partial(_importing, registered=400)
    yield "Entry list: separators", _entry_list
    yield "Entry list: guests of one surname", _guests


def _file(read: Callable[[bytes], object], make: Input, size: int) -> Work:
    data = make(size)
    return partial(read, data.encode() if isinstance(data, str) else data)


def _read_list(data: bytes) -> None:
    with open_list(BytesIO(data), "", today()) as opened:
        list(opened.rows)


def _mentions(size: int) -> Work:
    return partial(Mentions(["Rossi, Mario"], []).redact, "Mario Rossi; " * 5000 * size)


def _register_namesakes(count: int) -> None:
    name = {"last_name": "Rossi", "first_name": "Mario", "search_name": fold("Rossi, Mario")}
    Player.objects.bulk_create(Player(national_id=str(n + 1), birth_year=1980, **name) for n in range(count))


def _matching(size: int, with_ids: bool) -> Work:
    _register_namesakes(200 * size)
    keys = [str(n + 1) if with_ids else "" for n in range(200 * size)]
    return partial(match_players, [readers.Player(0, "Rossi, Mario", national_id=key) for key in keys])


def _misspelt(size: int) -> Work:
    _register_namesakes(200 * size)
    names = (f"Rossi{word[-1]}, Mario{word[-2]} {word}" for word in words(200 * size))
    return partial(match_players, [readers.Player(0, name) for name in names])


def _importing(size: int, registered: int) -> Work:
    _register_namesakes(registered * size)
    # Duplicates are only looked for in a file that has a row without an id.
    lines = [f"new{n},Rossi,Mario,1980" for n in range(400 * size)] + [",Verdi,Ugo,"]
    file = read_register(
        "\n".join(["id,last_name,first_name,birth_year", *lines]).encode(), "cp1252", today()
    )
    return partial(find_players, file.rows, Answers())


def _event() -> Event:
    day = date(today().year + 1, 3, 1)
    played = {"first_day": day, "last_day": day, "kind": "swiss", "rounds": 5, "clock": "5400+30"}
    return register_event(SYSTEM, RatingList.objects.get(), (), name="Open", **played)


def _entry_list(size: int) -> Work:
    return partial(set_entry_list, SYSTEM, _event(), ("Ann" + ",(" * 98 + "x\n") * 200 * size)


def _guests(size: int) -> Work:
    event, names = _event(), [f"Rossi, {word}" for word in words(200 * size)]
    set_entry_list(SYSTEM, event, "\n".join(names))
    return lambda: EnteredGuests(event).missing_from(f"{name}x" for name in names)
