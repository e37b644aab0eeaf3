"""What a file says about its event in free words: a table's title rows, or an event's name."""

import re

from django.utils.translation import gettext as _

from federation.files.dates import readings
from federation.rulebooks.clock.controls import ClockError, parse_clock
from tournaments.readers.days import WRITTEN_DAY, set_days
from tournaments.readers.limits import MAX_READINGS
from tournaments.readers.report import Report

_DAYS_ROW = re.compile(r"(?:dates?|datum|data|تاریخ)\b[\s:]*(?P<value>.*)", re.IGNORECASE)
_CLOCK_ROW = re.compile(
    r"(?:time control|rate of play|bedenkzeit|cadenza|tempo di (?:riflessione|gioco)|زمان بازی)"
    r"\s*(?:\([^)]*\))?[\s:]*(?P<value>.*)",
    re.IGNORECASE,
)
# 7.-9.3.2027, 28.2.-2.3.2027, 7 to 9 March 2027, 28 February - 2 March 2027
_SHORT_SPAN = re.compile(
    r"(?<![\d./-])(?P<day>\d\d?)\.?(?P<month>(?<=\.)\d\d?\.?|/\d\d?| [^\W\d]{3,})?? ?(?:[-–]|to|bis|al|تا) ?"
    r"(?P<last>\d\d?(?P<last_month>[./] ?\d\d?|\.? [^\W\d]+)(?P<year>[./ ] ?\d{4}))"
)
_SPEEDS = {
    "standard": re.compile(r"\b(?:standard|classical)\b|استاندارد"),
    "rapid": re.compile(r"\b(?:rapid(?:play|o)?|semilampo)\b|\bschnellschach|سریع"),
    "blitz": re.compile(r"\bblitz|\blampo\b|برق.?آسا"),
}
_YEAR = re.compile(r"(?<![\w./-])(?P<year>(?:19|20)\d\d)(?P<season>[/-](?:\d\d){1,2})?(?![\w/-]|\.\d)")


def read_title_rows(report: Report, rows: list[str]) -> None:
    """Take the clock and the days from rows that are labelled so. The games' own days come first."""
    report.titles += rows
    clocks, spans = [report.clock, *report.other_clocks], []
    for row in rows:
        if clock := _CLOCK_ROW.match(row):
            clocks.append(clock["value"])
        elif (dated := _DAYS_ROW.match(row)) and not report.first_day:
            days = list(filter(readings, WRITTEN_DAY.findall(_SHORT_SPAN.sub(_in_full, dated["value"]))))
            if len(days) == 2:
                spans.append(days)
            elif days:  # One day may be the first, the last, or the day of printing.
                report.titles += [str(day.year) for day in readings(days[0])]
    if clocks := different_values(report, _("Time control"), clocks):
        report.clock, *report.other_clocks = clocks
    if spans:
        firsts = different_values(report, _("First day"), [first for first, _last in spans])
        lasts = different_values(report, _("Last day"), [last for _first, last in spans])
        set_days(report, firsts, lasts, {})


def _in_full(span: re.Match[str]) -> str:
    month = span["last_month"]
    if own := (span["month"] or "").strip("./ "):
        month = re.sub(r"\w+", own, month)
    return f"{span['day']}{month}{span['year']} to {span['last']}"


def different_values(report: Report, label: str, values: list[str]) -> list[str]:
    """The different values that a header gives for one thing. Warn if there are several."""
    different = list(dict.fromkeys(filter(None, values)))[:MAX_READINGS]
    if len(different) > 1:
        warning = _("The file gives “%(label)s” more than once, with different values: %(values)s.")
        report.warnings.append(warning % {"label": label, "values": " | ".join(different)})
    return different


def remark_on_unread_clocks(report: Report, texts: list[str]) -> None:
    """A text without a digit, such as "?", says nothing."""
    for text in filter(re.compile(r"\d").search, texts):
        try:
            parse_clock(text)
        except ClockError:
            remark = _("The time control “%(text)s” could not be read. Check that the report's is right.")
            report.warnings.append(remark % {"text": text[:80]})


def speeds_in(titles: list[str]) -> list[str]:
    return [speed for speed, words in _SPEEDS.items() if any(words.search(each.lower()) for each in titles)]


def years_in(titles: list[str]) -> list[int]:
    """The years that stand alone, not in a date. A season such as 2026/27 gives both of its years."""
    found = [match for title in titles for match in _YEAR.finditer(title)]
    return sorted(
        {int(each["year"]) + later for each in found for later in range(2 if each["season"] else 1)}
    )
