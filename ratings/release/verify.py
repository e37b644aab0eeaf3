"""Proof: recompute the released lists, and name every difference from what is stored."""

import json
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError
from federation.background.mail import Letter, write
from federation.database.upkeep import refresh_statistics
from federation.models import RatingList, User
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.months import add_months, label, months_from
from federation.rulebooks.terms import UNRATED, Standing
from federation.rulebooks.text import Message
from players.models import Player
from players.standings import standings_on
from ratings.models import Calculation, Edition, Entry, Period, Run, Statistics
from ratings.release.inputs import Inputs, reports_rated
from ratings.release.ledger import Computed, Ledger
from ratings.release.replay import ATTEMPTS, released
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

KEPT_ON_THE_DESK = 20
# What reading or computing with damaged rows raises.
DAMAGE = (ArithmeticError, AttributeError, LookupError, ObjectDoesNotExist, TypeError, ValueError)


@collector_paused()
def verify(rating_list: RatingList, first: date | None = None, last: date = date.max) -> list[str]:
    """By default every month, from the opening list and the approved reports."""
    for _attempt in range(ATTEMPTS):
        seen = RatingList.objects.get(pk=rating_list.pk)
        if seen.corrections.filter(pending=True).exists():
            raise ActError(_("A correction to “%(code)s” has not been published yet.") % {"code": seen.code})
        if seen.opening_month is None:
            return []
        months = months_from(first or seen.opening_month, min(last, _last_month(seen)))
        found = [f"{seen.code} {label(month)}: {line}" for month, line in _check(seen, months)]
        reports = Report.objects.filter(event__rating_list=seen)
        found += [
            f"{seen.code}: {line}"
            for line in changed_uploads(reports.filter(month__in=months) if first else reports)
        ]
        # What changed meanwhile would only look like a difference.
        if not found or RatingList.objects.filter(pk=seen.pk, change_count=seen.change_count).exists():
            return found
    raise ActError(_("Reports kept changing while the list was computed. Try again."))


def _last_month(rating_list: RatingList) -> date:
    """That anything says is released."""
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
    except DAMAGE as error:
        found += missing_participants(reports)
        found.append(_("it cannot be recomputed from what is stored: %(error)r") % {"error": error})
        return None
    for compare in (_reports, _entries, _calculations, _standings, _statistics):
        try:
            found += compare(period, computed)
        except DAMAGE as error:
            found.append(_("some of what is stored cannot be read: %(error)r") % {"error": error})
    return ledger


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
    values = {"list": period.rating_list.name, "month": period.month}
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
    yield from _twice(_("list"), ((row[2],) for row in stored))
    yield from _compare(
        _("list"), ENTRY_COLUMNS, *({(row[2],): row for row in each} for each in (stored, rows))
    )
    afresh = Edition()
    deque(entry_rows(afresh, rows, {}), maxlen=0)
    for name in ("ranked", "listed", "gains", "newcomers"):
        if (old := getattr(period.edition, name)) != (new := getattr(afresh, name)):
            yield _("%(column)s is stored as %(stored)s, but computes to %(computed)s") % {
                "column": name,
                "stored": old,
                "computed": new,
            }


def _calculations(period: Period, computed: Computed) -> Iterator[str]:
    assert period.run
    stored = stored_calculations(period.run)
    yield from _twice(_("calculation"), (row[:2] for row in stored))
    keyed = ({row[:2]: row for row in rows} for rows in (stored, calculation_rows(computed.result)))
    yield from _compare(_("calculation"), CALCULATION_COLUMNS, *keyed)


def _statistics(period: Period, computed: Computed) -> Iterator[str]:
    stored = Statistics.objects.filter(run=period.run).first()
    if stored and stored.figures != json.loads(json.dumps(computed_statistics(computed))):
        yield _("its statistics differ")


def _standings(period: Period, computed: Computed) -> Iterator[str]:
    stored_standings, standings = (
        {(player,): standing for player, standing in held.items() if standing != UNRATED}
        for held in (standings_on(period.rating_list, period.month), computed.after)
    )
    yield from _compare(_("standing"), Standing._fields, stored_standings, standings)


Rows = Mapping[Any, Sequence[Any]]


def _subjects(what: str, keys: Collection[tuple[Any, ...]]) -> Iterator[tuple[tuple[Any, ...], str]]:
    """A row's key is its player, and then its report if it has one."""
    players = Player.objects.in_bulk({key[0] for key in keys})
    for key in sorted(keys, key=str):
        who = players[key[0]].national_id if key[0] in players else "?"
        subject = _("player %(id)s, %(what)s") % {"id": who, "what": what}
        if key[1:] and key[1]:
            subject += " " + _("of report %(report)s") % {"report": key[1]}
        yield key, subject


def _twice(what: str, keys: Iterable[tuple[Any, ...]]) -> Iterator[str]:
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
