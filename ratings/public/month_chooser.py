"""The links from a list's page to its other months, of which there may be hundreds."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from django.urls import reverse
from django.utils.formats import date_format

from federation.models import RatingList
from federation.rulebooks.months import label

MOST_YEARS_OPEN = 3  # With more, only the year of the list that is shown is open.


class MonthLink(NamedTuple):
    name: str
    address: str
    is_shown: bool


class Year(NamedTuple):
    number: int
    is_open: bool
    months: list[MonthLink]


def month_chooser(rating_list: RatingList, newest_first: Sequence[date], shown: date) -> list[Year]:
    # Reversing an address and naming a month for each link would take longer than the rest of the page.
    names = {
        number: date_format(date(2000, number, 1), "F") for number in {each.month for each in newest_first}
    }
    start, _month, end = reverse("list", args=[rating_list.code, shown]).rpartition(label(shown))
    years = {year: sorted(months) for year, months in groupby(newest_first, lambda month: month.year)}
    return [
        Year(
            year,
            year == shown.year or len(years) <= MOST_YEARS_OPEN,
            [MonthLink(names[each.month], f"{start}{label(each)}{end}", each == shown) for each in months],
        )
        for year, months in years.items()
    ]
