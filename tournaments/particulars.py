"""An event's dates, kind, rounds and clock: as registered, as its file states them, and as played."""

from contextlib import suppress
from datetime import date
from typing import Any

from federation.rulebooks.clock import ClockError, parse_clock
from tournaments import readers
from tournaments.models import Event


def stated_in(read: readers.Report) -> dict[str, list[Any]]:
    """For each particular, every value that the file can mean."""
    days = sorted(read.round_days.values())
    clocks = []
    with suppress(ClockError):
        clocks.append(str(parse_clock(read.clock)))
    return {
        "first_day": list(read.first_day or days[:1]),
        "last_day": list(read.last_day or days[-1:]),
        "kind": [read.kind] if read.kind_stated else [],
        "rounds": [read.rounds] if read.rounds else [],
        "clock": clocks,
    }


def as_played(event: Event, stated: dict[str, list[Any]]) -> dict[str, Any]:
    """The file's word where it is clear, else the registration's. The kind is as registered."""
    played = {
        name: values[0] if len(values) == 1 else getattr(event, name) for name, values in stated.items()
    }
    played["kind"] = event.kind
    if played["last_day"] < played["first_day"]:
        played["first_day"], played["last_day"] = event.first_day, event.last_day
    return played


def disagreements(event: Event, stated: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """The file's values, wherever none of them is the registered one."""
    found = {
        name: [date.fromisoformat(str(value)) for value in values] if name.endswith("_day") else values
        for name, values in stated.items()
        if name in Event.PARTICULARS
    }
    return {name: values for name, values in found.items() if values and getattr(event, name) not in values}
