"""Replaying the last years under proposed rules, beside the rules that they had."""

import heapq
from collections.abc import Collection
from dataclasses import replace
from datetime import date
from typing import Any

from federation.models import RatingList
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.months import add_months
from federation.rulebooks.rules import Rules, Version
from federation.rulebooks.terms import Standing
from players.standings import juniors_under
from ratings.models import WhatIf
from ratings.release.inputs import Inputs
from ratings.release.ledger import Computed, Ledger
from ratings.release.replay import released
from ratings.statistics.monthly import computed_statistics

SHOWN = 100


def answer_waiting() -> None:
    for trial in WhatIf.objects.filter(result__isnull=True).order_by("pk"):
        WhatIf.objects.filter(pk=trial.pk).update(result=_compare(trial))


class _ProposedLedger(Ledger):
    """Reads the stored lists as the proposal would have printed them, so that its K applies at once."""

    def __init__(self, rating_list: RatingList, month: date, proposal: Rules) -> None:
        self.proposal = proposal
        super().__init__(rating_list, month)

    def stored(self, month: date, players: Collection[int] | None = None) -> dict[int, Standing]:
        standings = super().stored(month, players)
        old, new = self.rating_list.rules.of_list(month), self.proposal.of_list(month)
        was_junior, is_junior = (juniors_under(rulebook, month) for rulebook in (old, new))
        for key, held in standings.items():
            if not held.rating:
                continue
            raised = new.take_over(old, held.rating)
            rating = raised[0] if raised else held.rating
            peak = max(rating, held.peak or 0)
            k = new.k(rating, peak, held.total_games, key in is_junior)
            # Where both rules agree, the printed K stands, whatever the register has learnt since.
            if raised or k != old.k(rating, peak, held.total_games, key in was_junior):
                standings[key] = held._replace(rating=rating, peak=peak, k=k)
        return standings


@collector_paused()
def _compare(trial: WhatIf) -> dict[str, Any]:
    """Both sides start from one stored list, and each event stays in the month that rated it."""
    periods = list(released(trial.rating_list))[-trial.months :]
    first = periods[0].month
    proposal, months = Version(date.min, trial.rulebook, trial.figures), []
    start = add_months(first, -1)
    ledgers = Ledger(trial.rating_list, start), _ProposedLedger(trial.rating_list, start, Rules([proposal]))
    for done, period in enumerate(periods, 1):
        assert period.run
        inputs = Inputs.from_json(period.run.inputs)
        sides = ledgers[0].advance(inputs), ledgers[1].advance(_under(proposal, period.month, inputs))
        counts = [computed_statistics(side) for side in sides]
        months.append({"month": period.month.isoformat(), "figures": counts, "errors": _errors(*sides)})
        WhatIf.objects.filter(pk=trial.pk).update(months_done=done)
    official, proposed = ({row[2]: row[3] for row in side.rows()} for side in sides)
    differing = [
        (key, official.get(key), proposed.get(key))
        for key in official | proposed
        if official.get(key) != proposed.get(key)
    ]
    # Those who gain or lose their rating are counted apart, or they would fill the table.
    moved = [row for row in differing if row[1] and row[2]]
    return {
        "months": months,
        "moved": len(moved),
        "largest": heapq.nlargest(SHOWN, moved, key=lambda row: abs((row[2] or 0) - (row[1] or 0))),
        "one_side": [row for row in differing if not (row[1] and row[2])][:SHOWN],
        "on_one_side": len(differing) - len(moved),
    }


def _under(proposal: Version, month: date, inputs: Inputs) -> Inputs:
    rulebook = Rules([proposal]).of_list(month)
    if rulebook.juniors_born_after(month) in (None, inputs.rules.of_list(month).juniors_born_after(month)):
        return replace(inputs, versions=[proposal])
    # The release did not store who was a junior by these rules.
    return replace(inputs, versions=[proposal], young=juniors_under(rulebook, month))


def _errors(official: Computed, proposed: Computed) -> tuple[int, int, int]:
    """The number of expected scores that both sides made, and each side's squared error on those alone."""
    others = {(each.player, each.report): each.lines for each in proposed.result.calculations}
    count = ours = theirs = 0
    for calculation in official.result.calculations:
        for line, other in zip(
            calculation.lines, others[calculation.player, calculation.report], strict=True
        ):
            if line[5] is not None and other[5] is not None:
                count += 1
                ours += (50 * line[3] - line[5]) ** 2
                theirs += (50 * line[3] - other[5]) ** 2
    return count, ours, theirs
