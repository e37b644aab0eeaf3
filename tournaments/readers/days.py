"""Read an event's first day, last day and round dates, using each to disambiguate the others."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import product
from typing import NamedTuple

from django.utils.translation import gettext as _

from federation.files.dates import in_order, readings_by_order
from tournaments.readers.report import Fault, Report, UnreadableError, unreadable

LONGEST_EVENT = timedelta(days=400)  # a league's season, with room to spare
WRITTEN_DAY = re.compile(r"\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}|\d\d?\.? \w+ \d{4}|\b\w+ \d\d?, \d{4}")
_ROUND_ORDERS = ("ymd", "ydm", "dmy", "mdy")  # TRF prescribes the first


class Span(NamedTuple):
    first: date
    last: date


def set_days(report: Report, first: Sequence[str], last: Sequence[str], rounds: dict[int, str]) -> None:
    """Set the report's days from the written dates, and warn of any that are corrected or dropped.

    A first or last day that is written several times can mean each of those days.
    """
    for text in dict.fromkeys((*first, *last)):
        if text and not readings_by_order(text):
            report.warnings.append(_("“%(text)s” could not be read as a date.") % {"text": text})
    firsts, lasts = (list(filter(None, map(readings_by_order, texts))) for texts in (first, last))
    spans = [span for pair in product(firsts or [{}], lasts or [{}]) for span in _spans(*pair)]
    if firsts and lasts and not spans:
        report.warnings.append(
            _("The last day, %(last)s, is before the first, %(first)s. Both dates are ignored.")
            % {"first": " / ".join(first), "last": " / ".join(last)}
        )
    parts = {round_: re.findall(r"\d+", text) for round_, text in rounds.items()}
    prescribed = [day for each in parts.values() if (day := in_order(each, "ymd"))]
    fitting = {span: sum(_fits(day, [span]) for day in prescribed) for span in spans}
    spans = [span for span in spans if fitting[span] == max(fitting.values())]
    report.first_day = tuple(sorted({span.first for span in spans})) if firsts else ()
    report.last_day = tuple(sorted({span.last for span in spans})) if lasts else ()
    if len(firsts) == len(lasts) == 1:
        by_order = {
            order: Span(day, lasts[0][order]) for order, day in firsts[0].items() if order in lasts[0]
        }
        report.days_by_order = {order: span for order, span in by_order.items() if span in spans}
    report.round_days = _round_days(parts, spans)
    _warn_of_rounds(report, parts)


def _spans(firsts: dict[str, date], lasts: dict[str, date]) -> list[Span]:
    if not lasts:
        return [Span(day, day + LONGEST_EVENT) for day in firsts.values()]
    if not firsts:
        return [Span(day - LONGEST_EVENT, day) for day in lasts.values()]
    # One file spells both days in one order, if any order reads both.
    pairs = [(firsts[order], lasts[order]) for order in firsts if order in lasts]
    pairs = pairs or [(first, last) for first in firsts.values() for last in lasts.values()]
    spans = [Span(first, last) for first, last in pairs if first <= last]
    return [span for span in spans if span.last - span.first <= LONGEST_EVENT] or spans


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
    found = {round_: prescribed.get(round_) or _corrected_day(each, spans) for round_, each in parts.items()}
    return {round_: day for round_, day in found.items() if day}


def _corrected_day(parts: list[str], spans: list[Span]) -> date | None:
    """The one day of the event that these numbers can mean, in another order or year."""
    days = {in_order(parts, order) for order in _ROUND_ORDERS}
    for year in {str(day.year) for span in spans for day in span}:
        days |= {in_order([year, *parts[1:]], order) for order in ("ymd", "ydm")}
    fitting = [day for day in days if day and _fits(day, spans)]
    return fitting[0] if len(fitting) == 1 else None


def _warn_of_rounds(report: Report, parts: dict[int, list[str]]) -> None:
    days = report.round_days
    corrected = [n for n in days if days[n] != in_order(parts[n], "ymd")]
    report.unfit_rounds = dropped = [n for n in parts if n not in days]
    if corrected:
        report.warnings.append(
            _("The dates of these rounds were corrected to fit the event's dates: %(rounds)s.")
            % {"rounds": ", ".join(f"{n} ({days[n]})" for n in corrected)}
        )
    if dropped:
        report.warnings.append(
            _("The dates of these rounds do not fit the event and are left out: %(rounds)s.")
            % {"rounds": ", ".join(map(str, dropped))}
        )


def set_game_days(report: Report, written: list[tuple[int, int | None, str]]) -> dict[str, date]:
    """Set the report's days from each game's line number, round and written date.

    Return the day for each written date, or an empty dict if the dates are ambiguous.
    """
    read = {text: readings_by_order(text) for text in {text for _line, _round, text in written}}
    cause = _("“%(text)s” cannot be read as a date. Write it like 2027-03-25.")
    if faults := [Fault(line, cause % {"text": text}) for line, _round, text in written if not read[text]]:
        raise UnreadableError(faults)
    if not written:
        return {}
    calendars = _calendars(read)
    if not calendars:
        cause = _("Some dates have the day first and others do not. Write them all like 2027-03-25.")
        raise unreadable(cause)
    report.first_day = tuple(sorted({min(days.values()) for days in calendars}))
    report.last_day = tuple(sorted({max(days.values()) for days in calendars}))
    if len(calendars) > 1:
        warning = _(
            "Dates such as “%(text)s” can be read in more than one way, so the registration decides the "
            "dates of the event and its rounds. To use the file's dates, write them like 2027-03-25."
        )
        report.warnings.append(warning % {"text": next(t for _l, _r, t in written if len(read[t]) > 1)})
        return {}
    dated = sorted({(round_, calendars[0][text]) for _line, round_, text in written if round_})
    report.round_days = dict(dated)
    if spread := sorted({round_ for round_, day in dated if report.round_days[round_] != day}):
        warning = _("These rounds were played on several days, and are dated by the last: %(rounds)s.")
        report.warnings.append(warning % {"rounds": ", ".join(map(str, spread))})
    return calendars[0]


def _calendars(read: dict[str, dict[str, date]]) -> list[dict[str, date]]:
    """Return each consistent way to read all the dates. An unambiguous date is the same in all of them."""
    sure = {text: min(days.values()) for text, days in read.items() if len(set(days.values())) == 1}
    orders = [order for order in ("ymd", "dmy", "mdy") if all(order in read[t] for t in read.keys() - sure)]
    # 25/03/2027 shows the order of 02/04/2027, but 2027-03-25 and 25 March show nothing.
    telling = [days for text, days in read.items() if re.match(r"\d\d?\W+\d", text)]
    orders = [order for order in orders if all(order in days for days in telling)] or orders
    found: list[dict[str, date]] = []
    for order in orders:
        if (days := {text: sure.get(text) or read[text][order] for text in read}) not in found:
            found.append(days)
    return [days for days in found if max(days.values()) - min(days.values()) <= LONGEST_EVENT] or found
