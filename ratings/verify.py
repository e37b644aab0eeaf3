"""Proof: recompute the released lists, and name every difference from what is stored."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Refusal
from federation.database import refresh_statistics
from federation.mail import Letter, write
from federation.models import RatingList, User
from federation.rulebooks.collector import collector_paused
from federation.rulebooks.months import label
from federation.rulebooks.terms import UNRATED, Standing
from federation.rulebooks.text import Message
from players.models import Player
from players.standings import standings_on
from ratings.inputs import reports_rated
from ratings.ledger import Computed
from ratings.models import Calculation, Entry, Period, Run
from ratings.replay import ATTEMPTS, recompute, released
from ratings.storing import (
    CALCULATION_COLUMNS,
    ENTRY_COLUMNS,
    calculation_rows,
    stored_calculations,
    stored_rows,
)

KEPT_ON_THE_DESK = 20


@collector_paused()
def verify(rating_list: RatingList, first: date | None = None, last: date = date.max) -> list[str]:
    """By default every month, from the opening list and the approved reports."""
    for _attempt in range(ATTEMPTS):
        seen = RatingList.objects.get(pk=rating_list.pk)
        if seen.corrections.filter(pending=True).exists():
            raise Refusal(_("A correction to “%(code)s” has not been published yet.") % {"code": seen.code})
        if seen.opening_month is None:
            return []
        months = recompute(seen, first or seen.opening_month, lambda _month, stored: stored, last)
        found = [
            f"{seen.code} {label(period.month)}: {line}"
            for period, computed in months
            for line in _differences(period, computed)
        ]
        # What changed meanwhile would only look like a difference.
        if not found or RatingList.objects.filter(pk=seen.pk, revision=seen.revision).exists():
            return found
    raise Refusal(_("Reports kept changing while the list was computed. Try again."))


def verify_new_runs(rating_list: RatingList) -> None:
    """The monthly job's check after each release or revision. The desk shows the result."""
    if periods := list(released(rating_list).filter(run__verified_at=None)):
        refresh_statistics(Entry, Calculation)  # Or the planner takes the new edition to be empty.
    for period in periods:
        found = verify(rating_list, period.month, period.month)
        with transaction.atomic():
            unchecked = Run.objects.filter(pk=period.run_id or 0, verified_at=None)
            if unchecked.update(verified_at=timezone.now(), differences=found[:KEPT_ON_THE_DESK]) and found:
                _warn_officers(period)


def _warn_officers(period: Period) -> None:
    figures = {"list": period.rating_list.name, "month": period.month}
    subject = Message(gettext_noop("%(list)s list of %(month)s: the check found differences"), figures)
    body = Message(gettext_noop("Computed again, the list is not what was released. The desk shows where."))
    write(Letter(User.objects.officers(), subject, body, reverse("desk")))


def _differences(period: Period, computed: Computed) -> Iterator[str]:
    assert period.edition and period.run
    approved = {report.pk for report in reports_rated(period.rating_list, period.month)}
    for report in sorted(approved ^ set(computed.inputs.reports)):
        yield _("report %(report)s is approved for this list but not in it, or the other way round") % {
            "report": report
        }

    stored_entries, entries = (
        {(row[2],): row for row in rows} for rows in (stored_rows(period.edition), computed.rows())
    )
    yield from _compare(_("list"), ENTRY_COLUMNS, stored_entries, entries)

    stored_lines, lines = (
        {row[:2]: row for row in rows}
        for rows in (stored_calculations(period.run), calculation_rows(computed.result))
    )
    yield from _compare(_("calculation"), CALCULATION_COLUMNS, stored_lines, lines)

    stored_standings, standings = (
        {(player,): standing for player, standing in held.items() if standing != UNRATED}
        for held in (standings_on(period.rating_list, period.month), computed.after)
    )
    yield from _compare(_("standing"), Standing._fields, stored_standings, standings)


Rows = Mapping[Any, Sequence[Any]]


def _compare(what: str, columns: Sequence[str], stored: Rows, computed: Rows) -> Iterator[str]:
    """A row's key is its player, and then its report if it has one."""
    keys = [key for key in stored.keys() | computed.keys() if stored.get(key) != computed.get(key)]
    players = Player.objects.in_bulk({key[0] for key in keys})
    for key in sorted(keys, key=str):
        who = players[key[0]].national_id if key[0] in players else "?"
        subject = _("player %(id)s, %(what)s") % {"id": who, "what": what}
        if key[1:] and key[1]:
            subject += " " + _("of report %(report)s") % {"report": key[1]}
        if key not in stored or key not in computed:
            yield f"{subject}: " + (_("not stored") if key in computed else _("stored, but not computed"))
            continue
        text = _("%(column)s is stored as %(stored)s, but computes to %(computed)s")
        differing = [
            text % {"column": column, "stored": old, "computed": new}
            for column, old, new in zip(columns, stored[key], computed[key], strict=True)
            if old != new
        ]
        yield f"{subject}: {'; '.join(differing)}"
