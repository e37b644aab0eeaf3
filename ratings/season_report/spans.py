"""The two spans of a report, and the tables that set them side by side."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date, timedelta
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from federation.files.documents import Cell, Section
from federation.office.current import today
from federation.rulebooks.months import add_months, months_from
from federation.web.wording import month_in_words

Key = TypeVar("Key")
MOST_NAMES = 200


class Span(NamedTuple):
    first: date  # months
    last: date

    def __str__(self) -> str:
        return " – ".join(dict.fromkeys(map(month_in_words, self)))

    @property
    def before(self) -> "Span":
        return Span(add_months(self.first, -len(months_from(*self))), add_months(self.first, -1))

    @property
    def days(self) -> tuple[date, date]:
        return self.first, min(today(), add_months(self.last, 1) - timedelta(days=1))


def side_by_side(
    title: str,
    span: Span,
    counts: Iterable[Mapping[Key, int] | None],
    labels: Mapping[Key, object] | Callable[[Key], str],
    note: str = "",
    *,
    with_total: bool = True,
) -> Section:
    """`counts` are the span's and those before, or None where the office cannot know."""
    both = list(counts)
    keys = {key for each in both for key, count in (each or {}).items() if count}
    if callable(labels):
        labels = {key: labels(key) for key in sorted(keys, key=labels)}
    rows: list[list[Cell]] = [
        [str(label), *(None if each is None else each.get(key, 0) for each in both)]
        for key, label in labels.items()
        if key in keys or not with_total
    ]
    if with_total:
        rows.append([_("Total"), *(None if each is None else sum(each.values()) for each in both)])
    return Section(title, ["", str(span), str(span.before)], rows, note)


def named(title: str, headings: list[str], rows: list[list[Cell]], withheld: int = 0) -> Section:
    notes = [] if rows or withheld else [_("None.")]
    if len(rows) > MOST_NAMES:
        notes.append(_("Only the first %(number)s are shown.") % {"number": MOST_NAMES})
    if withheld:
        notes.append(_("Names withheld: %(count)s.") % {"count": withheld})
    return Section(title, headings, rows[:MOST_NAMES], " ".join(notes))
