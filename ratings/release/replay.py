"""Replaying released months after a correction, and releasing a new edition of each list that changes."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext_noop

from federation.acts import Actor, lock_if_unchanged, require_officer
from federation.background.plans import ATTEMPTS, kept_changing
from federation.background.progress import progress
from federation.models import RatingList
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.calculation.ranking import ListRow
from players.standings import forget_standings, store_standings
from ratings.complaints.settling import settle_complaints
from ratings.models import Correction, Edition, Period
from ratings.release.corrected import Corrected, CorrectedLedger, read_corrected
from ratings.release.digests import opening_digests
from ratings.release.inputs import Inputs
from ratings.release.ledger import Computed
from ratings.release.storing import (
    CalculationRow,
    Move,
    calculation_rows,
    moves_between,
    store_revision,
    store_run,
    stored_calculations,
    stored_rows,
)


@dataclass
class Replayed:
    period: Period
    computed: Computed
    moves: list[Move]
    rows: list[ListRow] | None  # None where the list stays as it is
    calculations: list[CalculationRow] | None  # None where the run stays as it is

    @property
    def list_differs(self) -> bool:
        return self.rows is not None


def replay(facts: Corrected) -> Iterator[Replayed]:
    if not facts.periods:
        return
    ledger = CorrectedLedger(facts)
    for count, (period, inputs) in enumerate(zip(facts.periods, facts.inputs, strict=True)):
        assert period.edition and period.run
        progress(gettext_noop("Computing the later lists again"), 90 * count // len(facts.periods))
        is_opening = period.month == facts.rating_list.opening_month
        computed = ledger.opening(inputs) if is_opening else ledger.advance(inputs)
        old, new = stored_rows(period.edition), list(computed.rows())
        calculations = list(calculation_rows(computed.result))
        run_differs = (
            old != new
            or computed.inputs != Inputs.from_json(period.run.inputs)
            or set(calculations) != set(stored_calculations(period.run))
            or not opening_digests(period, computed.after).items() <= period.run.digests.items()
        )
        moves = moves_between(old, new)
        yield Replayed(
            period, computed, moves, new if old != new else None, calculations if run_differs else None
        )


@collector_paused()
def apply_corrections(by: Actor) -> list[Edition]:
    """Apply the pending corrections of all lists. Either every new edition is stored, or none is."""
    require_officer(by)
    for _attempt in range(ATTEMPTS):
        work = [(facts.rating_list, list(replay(facts))) for facts in read_corrected()]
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
    raise kept_changing()


def store_replayed(by: Actor, rating_list: RatingList, months: list[Replayed]) -> Iterator[Edition]:
    corrections = list(rating_list.corrections.filter(pending=True))
    later = [month.computed for month in months if month.period.month != rating_list.opening_month]
    if later:
        forget_standings(rating_list, later[0].month)
    for computed in later:
        store_standings(rating_list, computed.month, computed.result.changed)
    for month in months:
        period = month.period
        run = None if month.calculations is None else store_run(period, month.computed, month.calculations)
        if run and month.rows is not None:
            causes = [correction for correction in corrections if correction.month <= period.month]
            yield store_revision(by, period, run, month.computed, month.rows, month.moves, causes)
    Correction.objects.filter(pk__in=[correction.pk for correction in corrections]).update(pending=False)
    rating_list.periods.filter(run=None).update(draft=None, drafted_at=None)
    settle_complaints(corrections)
