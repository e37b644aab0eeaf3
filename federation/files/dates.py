"""Reading the dates in files. One text may mean several dates, and the caller decides which."""

import re
from contextlib import suppress
from datetime import date, timedelta

YEARS = range(1800, 2200)
SOLAR_YEARS = range(1280, 1480)  # Solar Hijri, 1901 to 2100
LAST_SHORT_YEAR = 2069  # "69" is 2069 and "70" is 1970, unless the caller knows better

# English, German and Italian; a name may be cut to three letters or more.
_MONTHS = (
    "january januar jänner gennaio",
    "february februar febbraio",
    "march märz mrz marzo",
    "april aprile",
    "may mai maggio",
    "june juni giugno",
    "july juli luglio",
    "august agosto",
    "september settembre",
    "october oktober ottobre",
    "november novembre",
    "december dezember dicembre",
)
_SOLAR_MONTHS = (
    "فروردین",
    "اردیبهشت",
    "خرداد",
    "تیر",
    "مرداد",
    "شهریور",
    "مهر",
    "آبان",
    "آذر",
    "دی",
    "بهمن",
    "اسفند",
)
_PERSIAN = str.maketrans("يك", "یک", "\u200e\u200f")
_TIME = re.compile(r"[ t,]+\d\d?:\d\d.*")
_NUMBERS = re.compile(
    r"(?P<first>\d{1,4}) ?(?P<separator>[-/. ]) ?(?P<second>\d\d?) ?[-/. ] ?(?P<third>\d{1,4})\.?"
)


def readings(text: str, last_year: int = LAST_SHORT_YEAR) -> tuple[date, ...]:
    """Every date that the text can mean, earliest first.

    A two-digit year is taken in the hundred years that end with last_year.
    """
    return tuple(sorted(set(readings_by_order(text, last_year).values())))


def readings_by_order(text: str, last_year: int = LAST_SHORT_YEAR) -> dict[str, date]:
    """Every date that the text can mean, keyed by the order of its parts: "ymd", "dmy" or "mdy"."""
    parts, orders = _parts(_TIME.sub("", " ".join(text.lower().translate(_PERSIAN).split())[:60]))
    found = {order: in_order(parts, order, last_year) for order in orders}
    return {order: day for order, day in found.items() if day}


def in_order(parts: list[str], order: str, last_year: int = LAST_SHORT_YEAR) -> date | None:
    """The date that three numbers make in this order, if there is one."""
    year, month, day = (parts[order.index(letter)] for letter in "ymd")
    full_year = last_year - (last_year - int(year)) % 100 if len(year) == 2 else int(year)
    with suppress(ValueError):
        if full_year in YEARS:
            return date(full_year, int(month), int(day))
        if full_year in SOLAR_YEARS and order in ("ymd", "dmy"):
            return _from_solar(full_year, int(month), int(day))
    return None


def _from_solar(year: int, month: int, day: int) -> date | None:
    if not (1 <= month <= 12 and 1 <= day <= (31 if month <= 6 else 30)):
        return None
    found = _nowruz(year) + timedelta(days=30 * (month - 1) + min(month - 1, 6) + day - 1)
    return found if found < _nowruz(year + 1) else None


def solar_in_words(day: date) -> str:
    year = day.year - 621 - (day < _nowruz(day.year - 621))
    days = (day - _nowruz(year)).days
    month, number = divmod(days, 31) if days < 186 else divmod(days - 6, 30)
    return f"{number + 1} {_SOLAR_MONTHS[month]} {year}"


def _nowruz(year: int) -> date:
    """The first day of a Solar Hijri year.

    It uses the cycle of 8 leap years in 33, which agrees with the official calendar in SOLAR_YEARS.
    """
    leap_days = (8 * year + 21) // 33 - (8 * 1403 + 21) // 33
    return date(2024, 3, 20) + timedelta(days=365 * (year - 1403) + leap_days)


def month_numbers(word: str) -> list[int]:
    """The months whose name begins with this lower-case word."""
    return [
        month
        for month, names in enumerate(_MONTHS, 1)
        if any(name.startswith(word) for name in names.split())
    ]


def _parts(text: str) -> tuple[list[str], tuple[str, ...]]:
    if found := re.fullmatch(r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)", text):
        return [found["year"], found["month"], found["day"]], ("ymd",)
    if found := _NUMBERS.fullmatch(text):
        # Nobody puts the month first with dots.
        orders = ("ymd", "dmy") if found["separator"] == "." else ("ymd", "dmy", "mdy")
        return [found["first"], found["second"], found["third"]], orders
    months = [str(month) for word in re.findall(r"[^\W\d]{3,}", text) for month in month_numbers(word)]
    numbers = re.findall(r"\d+", text)
    if any(len(number) == 4 and int(number) in SOLAR_YEARS for number in numbers):
        months = [str(month) for month, name in enumerate(_SOLAR_MONTHS, 1) if name in text.split()]
    if len(months) == 1 and len(numbers) == 2 and max(map(len, numbers)) <= 4:
        first, last = numbers
        return [first, months[0], last], ("ymd" if len(first) == 4 else "dmy",)
    return [], ()
