"""An event's first and last day and its round dates, each read in the light of the others."""

import re
from datetime import date, timedelta

from django.utils.translation import gettext as _

from federation.dates import in_order, readings_by_order
from tournaments.readers.report import Report

LONGEST_EVENT = timedelta(days=400)  # a league's season, with room to spare
_ROUND_ORDERS = ("ymd", "ydm", "dmy", "mdy")  # the first is the prescribed one

Span = tuple[date, date]


def set_days(report: Report, first: str, last: str, rounds: dict[int, str]) -> None:
    """Fill in the report's days from their spellings, and warn of what is mended or dropped."""
    for text in dict.fromkeys((first, last)):
        if text and not readings_by_order(text):
            report.warnings.append(_("“%(text)s” could not be read as a date.") % {"text": text})
    firsts, lasts = readings_by_order(first), readings_by_order(last)
    spans = _spans(firsts, lasts)
    if firsts and lasts and not spans:
        report.warnings.append(
            _("The last day, %(last)s, is before the first, %(first)s. Both are left out.")
            % {"first": first, "last": last}
        )
    parts = {round_: re.findall(r"\d+", text) for round_, text in rounds.items()}
    prescribed = [day for each in parts.values() if (day := in_order(each, "ymd"))]
    fitting = {span: sum(_fits(day, [span]) for day in prescribed) for span in spans}
    spans = [span for span in spans if fitting[span] == max(fitting.values())]
    report.first_day = tuple(sorted({span[0] for span in spans})) if firsts else ()
    report.last_day = tuple(sorted({span[1] for span in spans})) if lasts else ()
    report.round_days = _round_days(parts, spans)
    _warn_of_rounds(report, parts)


def _spans(firsts: dict[str, date], lasts: dict[str, date]) -> list[Span]:
    if not lasts:
        return [(day, day + LONGEST_EVENT) for day in firsts.values()]
    if not firsts:
        return [(day - LONGEST_EVENT, day) for day in lasts.values()]
    # One file spells both days in one order, if any order reads both.
    pairs = [(firsts[order], lasts[order]) for order in firsts if order in lasts]
    pairs = pairs or [(first, last) for first in firsts.values() for last in lasts.values()]
    spans = [(first, last) for first, last in pairs if first <= last]
    return [(first, last) for first, last in spans if last - first <= LONGEST_EVENT] or spans


def _fits(day: date, spans: list[Span]) -> bool:
    return not spans or any(first <= day <= last for first, last in spans)


def _round_days(parts: dict[int, list[str]], spans: list[Span]) -> dict[int, date]:
    def read(order: str) -> dict[int, date]:
        days = {round_: in_order(each, order) for round_, each in parts.items()}
        return {round_: day for round_, day in days.items() if day and _fits(day, spans)}

    prescribed = read("ymd")
    if len(prescribed) == len(parts):
        return prescribed
    if not spans:
        return {}  # some are not dates, and nothing tells how to read the others
    whole = [days for days in map(read, _ROUND_ORDERS) if len(days) == len(parts)]
    if whole and all(days == whole[0] for days in whole):
        return whole[0]
    found = {round_: prescribed.get(round_) or _mended(each, spans) for round_, each in parts.items()}
    return {round_: day for round_, day in found.items() if day}


def _mended(parts: list[str], spans: list[Span]) -> date | None:
    """The one day of the event that these numbers can mean, in another order or year."""
    days = {in_order(parts, order) for order in _ROUND_ORDERS}
    for year in {str(day.year) for span in spans for day in span}:
        days |= {in_order([year, *parts[1:]], order) for order in ("ymd", "ydm")}
    fitting = [day for day in days if day and _fits(day, spans)]
    return fitting[0] if len(fitting) == 1 else None


def _warn_of_rounds(report: Report, parts: dict[int, list[str]]) -> None:
    days = report.round_days
    mended = [n for n in days if days[n] != in_order(parts[n], "ymd")]
    dropped = [n for n in parts if n not in days]
    if mended:
        report.warnings.append(
            _("The dates of these rounds were mended to fit the event's days: %(rounds)s.")
            % {"rounds": ", ".join(f"{n} ({days[n]})" for n in mended)}
        )
    if dropped:
        report.warnings.append(
            _("The dates of these rounds do not fit the event and are left out: %(rounds)s.")
            % {"rounds": ", ".join(map(str, dropped))}
        )
