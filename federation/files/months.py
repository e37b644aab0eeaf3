"""Reading which month a list is of, from a cell or from its file's name."""

import re
from collections.abc import Collection
from datetime import date
from pathlib import PurePosixPath

from federation.files.dates import month_numbers, readings_by_order
from federation.files.decoding import TO_LATIN_DIGITS

_YEAR, _MONTH = r"(?P<year>(?:19|20)\d\d)", r"(?P<month>0?[1-9]|1[0-2])"
_TWO_DIGIT_MONTH = r"(?P<month>0[1-9]|1[0-2])"
# A spreadsheet turns 2010.10 into 2010.1, so after a dot the month needs both digits.
_MONTH_FORMS = (
    rf"{_YEAR}[-_/ ]{_MONTH}",
    rf"{_YEAR}\.?{_TWO_DIGIT_MONTH}",
    rf"{_MONTH}[-_/. ]{_YEAR}",
)
_DAY_IN_NAME = re.compile(r"(?<!\d)(\d{4}([-_./])\d\d?\2\d\d?|\d\d?([-_.])\d\d?\3\d{4}|\d{8})(?!\d)")
_MONTH_IN_WORDS = re.compile(
    r"(?:(?P<before>\d{4})\W?)?(?P<word>[^\W\d]{3,})\W{0,2}(?P<after>\d{4}|\d\d(?!\d))?"
)
EITHER_ORDER = "either"


def months_by_order(text: str, this_year: int) -> dict[str, date]:
    """The months that a cell can mean, keyed by the order of a date's parts."""
    if days := readings_by_order(text, this_year + 1):
        return {order: day.replace(day=1) for order, day in days.items()}
    for form in _MONTH_FORMS:
        if found := re.fullmatch(form, text):
            return {EITHER_ORDER: date(int(found["year"]), int(found["month"]), 1)}
    named = _months_in_words(text, this_year) if _MONTH_IN_WORDS.fullmatch(text) else set()
    return {EITHER_ORDER: named.pop()} if len(named) == 1 else {}


def months_of_column(cells: Collection[str], this_year: int) -> dict[str, set[date]]:
    """What each cell can mean, given the others.

    A date that has one reading settles the order for all. Failing that, the order is the one in which
    each date is another list: 01/01/2010 and 01/07/2010 are not two lists of January.
    """
    readings = {cell: months_by_order(cell, this_year) for cell in cells}
    dates = [found for found in readings.values() if found and EITHER_ORDER not in found]
    orders = [order for order in ("ymd", "dmy", "mdy") if all(order in found for found in dates)]
    fitting = [order for order in orders if len({found[order] for found in dates}) == len(dates)] or orders
    return {
        cell: {found[order] for order in fitting if order in found} or set(found.values())
        for cell, found in readings.items()
    }


def month_in_name(name: str, this_year: int) -> str:
    """The month or date in a file's name, or else in the name with its folders, written as in a cell.

    It is "" if there is none, or more than one.
    """
    path = PurePosixPath(name.translate(TO_LATIN_DIGITS))
    for text in (path.stem, f"{path.parent}/{path.stem}"):
        days = {found[0].replace("_", "-") for found in _DAY_IN_NAME.finditer(text)}
        numbered = {
            date(int(found["year"]), int(found["month"]), 1)
            for form in _MONTH_FORMS
            for found in re.finditer(rf"(?<!\d)(?={form}(?!\d))", text)
        }
        months = _months_in_words(text, this_year) or numbered
        if cells := set(filter(readings_by_order, days)) or {f"{month:%Y-%m}" for month in months}:
            return cells.pop() if len(cells) == 1 else ""
    return ""


def _months_in_words(text: str, this_year: int) -> set[date]:
    months = set()
    for found in _MONTH_IN_WORDS.finditer(text.lower().replace("_", " ")):
        if written := found["after"] or found["before"]:
            year = this_year + 1 - (this_year + 1 - int(written)) % 100 if len(written) == 2 else int(written)
            if 1900 <= year < 2100:
                months |= {date(year, month, 1) for month in month_numbers(found["word"])}
    return months
