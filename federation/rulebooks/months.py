"""A month is the date of its first day. "The 2025-03 list" is the one dated in March 2025."""

from datetime import date


def month_of(day: date) -> date:
    return day.replace(day=1)


def add_months(month: date, count: int) -> date:
    year, index = divmod(month.year * 12 + month.month - 1 + count, 12)
    return date(year, index + 1, 1)


def months_from(first: date, last: date) -> list[date]:
    count = (last.year - first.year) * 12 + last.month - first.month + 1
    return [add_months(first, step) for step in range(count)]


def parse_month(text: str) -> date:
    return date.fromisoformat(f"{text}-01")


def label(month: date) -> str:
    return month.isoformat()[:7]
