"""Replaying released months after a correction, and releasing a new edition of each list that changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils.translation import gettext as _

from federation.acts import ActError, Actor, lock_if_unchanged, require_officer
from federation.models import RatingList
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.calculation.ranking import ListRow
from federation.rulebooks.months import add_months
from players.standings import forget_standings, store_standings
from ratings.models import Correction, Edition, Period
from ratings.release.inputs import Inputs, corrected
from ratings.release.ledger import Computed, Ledger
from ratings.release.storing import (
    Move,
    calculation_rows,
    moves_between,
    store_revision,
    store_run,
    stored_calculations,
    stored_rows,
)

COMPUTE_ATTEMPTS = 5


@dataclass
class Replayed:
    period: Period
    computed: Computed
    moves: list[Move]
    rows: list[ListRow] | None  # None where the list stays as it is
    run_differs: bool

    @property
    def list_differs(self) -> bool:
        return self.rows is not None


def released(rating_list: RatingList) -> QuerySet[Period]:
    return rating_list.periods.exclude(run=None).select_related("edition").order_by("month")


def _recompute(rating_list: RatingList, first: date) -> Iterator[tuple[Period, Computed]]:
    """Recompute each released month from `first` on with the corrected facts.

    The computation starts from the stored list of the month before.
    """
    opening = rating_list.opening_month or first
    ledger = Ledger(rating_list, max(add_months(first, -1), opening))
    for period in released(rating_list).filter(month__gte=first):
        assert period.run
        inputs = corrected(rating_list, period.month, Inputs.from_json(period.run.inputs))
        yield period, ledger.opening(inputs) if period.month == opening else ledger.advance(inputs)


def replay(rating_list: RatingList, first: date) -> Iterator[Replayed]:
    for period, computed in _recompute(rating_list, first):
        assert period.edition and period.run
        old, new = stored_rows(period.edition), list(computed.rows())
        moves = moves_between(old, new)
        run_differs = (
            old != new
            or computed.inputs != Inputs.from_json(period.run.inputs)
            or set(calculation_rows(computed.result)) != set(stored_calculations(period.run))
        )
        yield Replayed(period, computed, moves, new if old != new else None, run_differs)


def replay_pending() -> Iterator[tuple[RatingList, list[Replayed]]]:
    for rating_list in RatingList.objects.all():
        if first := rating_list.corrections.filter(pending=True).aggregate(first=Min("month"))["first"]:
            yield rating_list, list(replay(rating_list, first))


@collector_paused()
def apply_corrections(by: Actor) -> list[Edition]:
    """Apply the pending corrections of all lists. Either every new edition is stored, or none is."""
    require_officer(by)
    for _attempt in range(COMPUTE_ATTEMPTS):
        work = list(replay_pending())
        if not work:
            return []
        with transaction.atomic():
            if all(lock_if_unchanged(rating_list) for rating_list, _months in work):
                return [
                    edition
                    for rating_list, months in work
                    for edition in store_replayed(by, rating_list, months)
                ]
            transaction.set_rollback(True)
    raise ActError(_("Reports kept changing while the list was computed. Try again."))


def store_replayed(by: Actor, rating_list: RatingList, months: list[Replayed]) -> Iterator[Edition]:
    corrections = list(rating_list.corrections.filter(pending=True))
    later = [month.computed for month in months if month.period.month != rating_list.opening_month]
    if later:
        forget_standings(rating_list, later[0].month)
    for computed in later:
        store_standings(rating_list, computed.month, computed.result.changed)
    for month in months:
        period = month.period
        run = store_run(period, month.computed) if month.run_differs else None
        if run and month.rows is not None:
            causes = [correction for correction in corrections if correction.month <= period.month]
            yield store_revision(by, period, run, month.computed, month.rows, causes)
    Correction.objects.filter(pk__in=[correction.pk for correction in corrections]).update(pending=False)
    rating_list.periods.filter(run=None).update(draft=None, drafted_at=None)
