"""An event's dates, kind, rounds and clock: as registered, as its file states them, and as played."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Any, NamedTuple

from federation.rulebooks.clock.controls import ClockError, parse_clock
from federation.web.wording import clock_in_words, day_in_words
from tournaments import readers
from tournaments.models import Event, Kind, Report, stored_schedule

DAYS = ("first_day", "last_day")
DAY_TOLERANCE = timedelta(days=7)  # A day and month in the wrong order are at least 27 days off.


class Difference(NamedTuple):
    label: str
    registered: str
    stated: str  # in the file
    played: str
    file_disagrees: bool


def stated_in(read: readers.Report) -> dict[str, list[Any]]:
    """For each particular, every value that the file can mean."""
    days = sorted(read.round_days.values())
    clocks = []
    for text in (read.clock, *read.other_clocks):
        with suppress(ClockError):
            clocks.append(str(parse_clock(text)))
    return {
        "first_day": list(read.first_day or days[:1]),
        "last_day": list(read.last_day or days[-1:]),
        "kind": [read.kind] if read.kind_stated else [],
        "rounds": [read.rounds] if read.rounds else [],
        "clock": list(dict.fromkeys(clocks)),
    }


def read_back(stated: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Turn a report's stored `stated` back into values. Its days are stored as text."""
    days = {name: [date.fromisoformat(str(day)) for day in stated.get(name, ())] for name in DAYS}
    return {name: stated.get(name, []) for name in Report.PARTICULARS} | days


def from_header(read: readers.Report) -> dict[str, Any]:
    """What a file says clearly, as the details of a registration."""
    clear = {name: values[0] for name, values in stated_in(read).items() if len(values) == 1}
    named = {"name": read.name[:160], "city": read.city[:80], "other_arbiters": read.chief_arbiter[:300]}
    rounds = {} if read.is_grid else {"rounds": 1}
    return rounds | {"kind": read.kind or Kind.SWISS} | clear | named


def label_of(name: str) -> str:
    return str(getattr(Report._meta.get_field(name), "verbose_name", name))


def as_played(event: Event, stated: dict[str, list[Any]]) -> dict[str, Any]:
    """Use the file's values where they are clear, else the registration's. The kind is as registered."""
    played = {
        name: values[0] if len(values) == 1 else getattr(event, name) for name, values in stated.items()
    }
    played["kind"] = event.kind
    for name in DAYS:
        near = [
            day
            for day in stated[name]
            if event.first_day - DAY_TOLERANCE <= day <= event.last_day + DAY_TOLERANCE
        ]
        if len(near) == 1:
            played[name] = near[0]
    if played["last_day"] < played["first_day"]:
        played["first_day"], played["last_day"] = event.first_day, event.last_day
    return played


def still_declared(before: Report | None, stated: dict[str, list[Any]]) -> dict[str, Any]:
    """What the arbiter said by hand holds for the next version, unless its file says something new."""
    if before is None:
        return {}
    old = read_back(before.stated)
    names = {name for name in before.stated.get("declared", ()) if stated[name] in ([], old[name])}
    if before.part or before.from_cards or any(stated[name] not in ([], old[name]) for name in DAYS):
        names -= set(DAYS)
    elif names & set(DAYS):
        names |= set(DAYS)
    return {name: getattr(before, name) for name in sorted(names)}


def follow_registration(draft: Report, before: Event, after: Event) -> None:
    """Change what a draft took from the registration. What its file or the arbiter said stays."""
    stated = read_back(draft.stated)
    old, new = as_played(before, stated), as_played(after, stated)
    moved = {name: new[name] for name in new if getattr(draft, name) == old[name] != new[name]}
    first_day, last_day = (moved.get(name, getattr(draft, name)) for name in DAYS)
    if last_day < first_day:
        moved |= {name: new[name] for name in DAYS}
    if moved.keys() & DAYS and draft.schedule.items() <= before.schedule.items():
        moved["round_days"] = stored_schedule(
            {number: day for number, day in draft.schedule.items() if after.schedule.get(number) == day}
        )
    Report.objects.filter(pk=draft.pk).update(name=after.name, **moved)


def follow_schedule(report: Report, before: Mapping[int, date], event: Event) -> None:
    """Date an open report's rounds by the event's new schedule, unless its file or the arbiter dated them."""
    if report.stated.get("dates_rounds"):
        return
    played = as_played(event, read_back(report.stated)) if report.part else vars(report)
    own = {number: day for number, day in report.schedule.items() if before.get(number) != day}
    Report.objects.filter(pk=report.pk).update(round_days=stored_schedule(planned_days(event, played) | own))


def planned_days(event: Event, played: Mapping[str, Any]) -> dict[int, date]:
    """The registered schedule, within the days that were played."""
    return {n: day for n, day in event.schedule.items() if played["first_day"] <= day <= played["last_day"]}


def unsettled_days(report: Report) -> list[tuple[str, list[str]]]:
    """Return the label and possible readings of each ambiguous day for which no reading was chosen."""
    stated = {name: list(map(str, report.stated.get(name, ()))) for name in (() if report.part else DAYS)}
    return [
        (label_of(name), [in_words(name, day) for day in days])
        for name, days in stated.items()
        if len(days) > 1 and str(getattr(report, name)) not in days
    ]


def unsettled_clocks(report: Report) -> list[str]:
    """The file's time controls in words, if it gives several and none of them was chosen."""
    clocks = report.stated.get("clock", ())
    return (
        [in_words("clock", each) for each in clocks] if len(clocks) > 1 and report.clock not in clocks else []
    )


def disagreements(report: Report, names: Sequence[str] = Report.PARTICULARS) -> list[Difference]:
    """Each particular on which the registration, the file and the report differ."""
    found = []
    for name in (each for each in names if not report.part or each in ("kind", "clock")):
        registered, played = (in_words(name, getattr(source, name)) for source in (report.event, report))
        stated = [in_words(name, value) for value in report.stated.get(name, ())]
        file_disagrees = bool(stated) and registered not in stated
        if played != registered or file_disagrees:
            found.append(Difference(label_of(name), registered, " / ".join(stated), played, file_disagrees))
    return found


def in_words(name: str, value: Any) -> str:
    if name == "clock":
        return clock_in_words(value)
    if name == "kind":
        return str(Kind(value).label)
    return str(value) if name == "rounds" else day_in_words(date.fromisoformat(str(value)))
