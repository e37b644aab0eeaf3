"""Recomputing the released lists, and reporting every difference from what is stored."""

import json
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import chain
from operator import itemgetter
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError
from federation.background.mail import Letter, write
from federation.background.plans import ATTEMPTS
from federation.database.upkeep import refresh_statistics
from federation.models import RatingList, User
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.calculation.ranking import InRow
from federation.rulebooks.months import add_months, label, months_from
from federation.rulebooks.terms import UNRATED, Standing
from federation.rulebooks.text import Message
from players.models import Player
from players.standings import standings_on
from ratings.history.verifying import changed_past_lists
from ratings.models import Calculation, Edition, Entry, Period, Run, Statistics
from ratings.release import verify_inputs, verify_opening
from ratings.release.corrected import released
from ratings.release.inputs import Inputs, reports_rated
from ratings.release.ledger import Computed, Ledger
from ratings.release.storing import (
    CALCULATION_COLUMNS,
    ENTRY_COLUMNS,
    calculation_rows,
    entry_rows,
    stored_calculations,
    stored_rows,
)
from ratings.release.verify_stored import changed_editions, changed_uploads, missing_participants
from ratings.statistics.monthly import computed_statistics
from tournaments.models import Report

DIFFERENCES_KEPT = 20
# The exceptions that damaged rows can raise when they are read or computed with.
DAMAGED_ROW_ERRORS = (ArithmeticError, AttributeError, LookupError, ObjectDoesNotExist, TypeError, ValueError)

# A row's player, and its report if it has one.
RowKey = tuple[int, int | None]
Rows = Mapping[RowKey, Sequence[Any]]
_calculation_key = itemgetter(CALCULATION_COLUMNS.index("player_id"), CALCULATION_COLUMNS.index("report_id"))


@collector_paused()
def verify(rating_list: RatingList, first: date | None = None, last: date = date.max) -> list[str]:
    """Recompute the months from `first` to `last`, by default all, and return a line for each difference."""
    for _attempt in range(ATTEMPTS):
        current = RatingList.objects.get(pk=rating_list.pk)
        if current.corrections.filter(pending=True).exists():
            raise ActError(
                _("A correction to “%(code)s” has not been published yet.") % {"code": current.code}
            )
        if current.opening_month is None:
            return []
        months = months_from(first or current.opening_month, min(last, _last_month(current)))
        found = [f"{current.code} {label(month)}: {line}" for month, line in _check(current, months)]
        reports = Report.objects.filter(event__rating_list=current)
        of_no_month = chain(
            changed_uploads(reports.filter(month__in=months) if first else reports),
            verify_inputs.changed_resolutions(current),
            verify_inputs.unrecorded_merges(),
            () if first else changed_past_lists(current),
        )
        found += [f"{current.code}: {line}" for line in of_no_month]
        # If the list changed during the check, the differences may be false, so check again.
        if not found or RatingList.objects.filter(pk=current.pk, change_count=current.change_count).exists():
            return found
    raise ActError(_("Reports kept changing while the list was computed. Try again."))


def _last_month(rating_list: RatingList) -> date:
    """The latest month that is released according to the list, its editions or its periods."""
    editions = Edition.objects.filter(period__rating_list=rating_list).values_list("period__month", flat=True)
    return max(
        [rating_list.latest_month or date.min, *editions, *(each.month for each in released(rating_list))]
    )


def _check(rating_list: RatingList, months: list[date]) -> Iterator[tuple[date, str]]:
    """After a month that cannot be recomputed, the next starts from the stored standings."""
    periods, ledger = {period.month: period for period in rating_list.periods.all()}, None
    for month in months:
        period, found = periods.get(month), []
        if month > (rating_list.latest_month or date.min):
            found.append(_("it is released, but the list's latest month is an earlier one"))
        if period is None or not period.editions.filter(pk=period.edition_id or 0).exists():
            found.append(_("its newest edition is missing"))
        if period:
            found += changed_editions(period)
        if period is None or not period.runs.filter(pk=period.run_id or 0).exists():
            found.append(_("it has no run, so it cannot be recomputed"))
            ledger = None
        else:
            ledger = _recompute(period, ledger, found)
        yield from ((month, line) for line in found)


def _recompute(period: Period, ledger: Ledger | None, found: list[str]) -> Ledger | None:
    assert period.run
    rating_list, reports = period.rating_list, []
    is_opening = period.month == rating_list.opening_month
    try:
        inputs = Inputs.from_json(period.run.inputs)
        reports = inputs.reports
        ledger = ledger or Ledger(rating_list, period.month if is_opening else add_months(period.month, -1))
        computed = ledger.opening(inputs) if is_opening else ledger.advance(inputs)
    except DAMAGED_ROW_ERRORS as error:
        cause = _("it cannot be recomputed from what is stored: %(error)r") % {"error": error}
        found += list(missing_participants(reports)) or [cause]
        return None
    comparisons = [_reports, _entries, _calculations, _standings, _statistics]
    comparisons += [
        verify_inputs.changed_rules,
        verify_inputs.changed_resets,
        verify_inputs.changed_adoptions,
        verify_inputs.changed_merges,
    ]
    if is_opening:
        comparisons += [verify_opening.changed_standings, verify_opening.changed_pools]
    for compare in comparisons:
        try:
            found += compare(period, computed)
        except DAMAGED_ROW_ERRORS as error:
            found.append(_("some of what is stored cannot be read: %(error)r") % {"error": error})
    return ledger


def verify_new_runs(rating_list: RatingList) -> None:
    """The monthly job's check after each release or revision. The desk shows the result."""
    if periods := list(released(rating_list).filter(run__verified_at=None)):
        # Otherwise the query planner assumes that the new edition is empty.
        refresh_statistics(Entry, Calculation)
    for period in periods:
        found = verify(rating_list, period.month, period.month)
        with transaction.atomic():
            unchecked = Run.objects.filter(pk=period.run_id or 0, verified_at=None)
            if unchecked.update(verified_at=timezone.now(), differences=found[:DIFFERENCES_KEPT]) and found:
                _warn_officers(period)


def _warn_officers(period: Period) -> None:
    values = {"list": period.rating_list, "month": period.month}
    subject = Message(gettext_noop("%(list)s list of %(month)s: the check found differences"), values)
    body = Message(gettext_noop("Computed again, the list is not what was released. The desk shows where."))
    write(Letter(User.objects.officers(), subject, body, reverse("desk")))


def _reports(period: Period, computed: Computed) -> Iterator[str]:
    approved = {report.pk for report in reports_rated(period.rating_list, period.month)}
    text = _("report %(report)s is approved for this list but not in it, or the other way round")
    return (text % {"report": report} for report in sorted(approved ^ set(computed.inputs.reports)))


def _entries(period: Period, computed: Computed) -> Iterator[str]:
    if period.edition is None:
        return
    stored, rows = stored_rows(period.edition), list(computed.rows())
    yield from _repeated_rows(_("list"), ((row[InRow.PLAYER], None) for row in stored))
    keyed: Iterator[Rows] = ({(row[InRow.PLAYER], None): row for row in each} for each in (stored, rows))
    yield from _compare(_("list"), ENTRY_COLUMNS, *keyed)
    recomputed = Edition()
    deque(entry_rows(recomputed, rows, {}), maxlen=0)
    for name in ("ranked", "listed", "gains", "newcomers"):
        if (old := getattr(period.edition, name)) != (new := getattr(recomputed, name)):
            yield _("%(column)s is stored as %(stored)s, but computes to %(computed)s") % {
                "column": name,
                "stored": old,
                "computed": new,
            }


def _calculations(period: Period, computed: Computed) -> Iterator[str]:
    assert period.run
    stored = stored_calculations(period.run)
    yield from _repeated_rows(_("calculation"), map(_calculation_key, stored))
    keyed = (
        {_calculation_key(row): row for row in rows} for rows in (stored, calculation_rows(computed.result))
    )
    yield from _compare(_("calculation"), CALCULATION_COLUMNS, *keyed)


def _statistics(period: Period, computed: Computed) -> Iterator[str]:
    stored = Statistics.objects.filter(run=period.run).first()
    if stored and stored.figures != json.loads(json.dumps(computed_statistics(computed))):
        yield _("its statistics differ")


def _standings(period: Period, computed: Computed) -> Iterator[str]:
    keyed: Iterator[Rows] = (
        {(player, None): standing for player, standing in standings.items() if standing != UNRATED}
        for standings in (standings_on(period.rating_list, period.month), computed.after)
    )
    yield from _compare(_("standing"), Standing._fields, *keyed)


def _subjects(what: str, keys: Collection[RowKey]) -> Iterator[tuple[RowKey, str]]:
    """Yield each key with the words that name its row in a message."""
    players = Player.objects.in_bulk({player for player, _report in keys})
    for player, report in sorted(keys, key=str):
        who = players[player].national_id if player in players else "?"
        subject = _("player %(id)s, %(what)s") % {"id": who, "what": what}
        if report:
            subject += " " + _("of report %(report)s") % {"report": report}
        yield (player, report), subject


def _repeated_rows(what: str, keys: Iterable[RowKey]) -> Iterator[str]:
    for _key, subject in _subjects(what, [key for key, times in Counter(keys).items() if times > 1]):
        yield f"{subject}: {_('stored more than once')}"


def _compare(what: str, columns: Sequence[str], stored: Rows, computed: Rows) -> Iterator[str]:
    keys = [key for key in stored.keys() | computed.keys() if stored.get(key) != computed.get(key)]
    for key, subject in _subjects(what, keys):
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
