"""An event's dates, kind, rounds and clock: as registered, as its file states them, and as played."""

from contextlib import suppress
from datetime import date
from typing import Any

from federation.rulebooks.clock import ClockError, parse_clock
from federation.wording import clock_in_words, day_in_words
from tournaments import readers
from tournaments.models import Event, Kind, Report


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


def disagreements(report: Report) -> list[tuple[str, str, str, str]]:
    """Each particular on which file, registration and report differ: its label, and their three words."""
    found = []
    for name in Report.PARTICULARS:
        registered, played = (_in_words(name, getattr(source, name)) for source in (report.event, report))
        stated = [_in_words(name, value) for value in report.stated.get(name, ())]
        if played != registered or (stated and registered not in stated):
            label = getattr(Report._meta.get_field(name), "verbose_name", name)
            found.append((label, registered, " / ".join(stated), played))
    return found


def _in_words(name: str, value: Any) -> str:
    if name == "clock":
        return clock_in_words(value)
    if name == "kind":
        return str(Kind(value).label)
    return str(value) if name == "rounds" else day_in_words(date.fromisoformat(str(value)))
