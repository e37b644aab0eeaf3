"""What a file says about its event in free words: a table's title rows, or an event's name."""

import re

from federation.files.dates import readings
from tournaments.readers.days import WRITTEN_DAY, set_days
from tournaments.readers.report import Report

_DAYS_ROW = re.compile(r"(?:dates?|datum|data|تاریخ)\b[\s:]*(?P<value>.*)", re.IGNORECASE)
_CLOCK_ROW = re.compile(
    r"(?:time control|rate of play|bedenkzeit|cadenza|tempo di (?:riflessione|gioco)|زمان بازی)"
    r"\s*(?:\([^)]*\))?[\s:]*(?P<value>.*)",
    re.IGNORECASE,
)
_SPEEDS = {
    "standard": re.compile(r"\b(?:standard|classical)\b|استاندارد"),
    "rapid": re.compile(r"\b(?:rapid(?:play|o)?|semilampo)\b|\bschnellschach|سریع"),
    "blitz": re.compile(r"\bblitz|\blampo\b|برق.?آسا"),
}
_YEAR = re.compile(r"(?<![\w./-])(?P<year>(?:19|20)\d\d)(?P<season>[/-](?:\d\d){1,2})?(?![\w/-]|\.\d)")


def read_title_rows(report: Report, rows: list[str]) -> None:
    """Take the clock and the days from rows that are labelled so. The games' own days come first."""
    report.titles = rows
    for row in rows:
        if clock := _CLOCK_ROW.match(row):
            report.clock = clock["value"]
        elif (dated := _DAYS_ROW.match(row)) and not report.first_day:
            days = list(filter(readings, WRITTEN_DAY.findall(dated["value"])))
            if len(days) == 2:
                set_days(report, days[0], days[1], {})
            elif days:  # One day may be the first, the last, or the day of printing.
                report.titles = [*report.titles, *(str(day.year) for day in readings(days[0]))]


def speeds_in(titles: list[str]) -> list[str]:
    return [speed for speed, words in _SPEEDS.items() if any(words.search(each.lower()) for each in titles)]


def years_in(titles: list[str]) -> list[int]:
    """The years that stand alone, not in a date. A season such as 2026/27 gives both of its years."""
    found = [match for title in titles for match in _YEAR.finditer(title)]
    return sorted(
        {int(each["year"]) + later for each in found for later in range(2 if each["season"] else 1)}
    )
