"""Replaying the last years under proposed rules, beside the rules that they had."""

import heapq
from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date
from operator import attrgetter
from typing import Any, NamedTuple

from django.utils.translation import gettext_noop

from federation.background.progress import progress
from federation.models import RatingList
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.months import add_months
from federation.rulebooks.rules import Rules, Version
from federation.rulebooks.terms import Standing
from players.standings import juniors_under
from ratings.models import WhatIf
from ratings.release.corrected import released
from ratings.release.inputs import Inputs
from ratings.release.ledger import Computed, Ledger
from ratings.release.storing import Move, ratings_by_player
from ratings.statistics.monthly import computed_statistics

PLAYERS_SHOWN = 100


class SquaredErrors(NamedTuple):
    """How far a month's expected scores were from the results. A result stores it as a list."""

    predictions: int
    official: int
    proposed: int


class _ProposedLedger(Ledger):
    """Reads the stored lists as the proposal would have printed them, so that its K applies at once."""

    def __init__(self, rating_list: RatingList, month: date, proposal: Rules) -> None:
        self.proposal = proposal
        super().__init__(rating_list, month)

    def stored(self, month: date, players: Collection[int] | None = None) -> dict[int, Standing]:
        return self._under_proposal(month, super().stored(month, players))

    def past(
        self, month: date, players: Collection[int], merged: Mapping[int, int]
    ) -> dict[int, Standing] | None:
        """A past list has no games and no peaks, so the opening list's stand in."""
        if (standings := super().past(month, players, merged)) is None:
            return None
        opening = super().stored(self.rating_list.opening_month or month, standings.keys())
        for key, later in opening.items():
            peak = None if later.peak == later.rating else later.peak
            standings[key] = standings[key]._replace(total_games=later.total_games, peak=peak)
        return self._under_proposal(month, standings)

    def _under_proposal(self, month: date, standings: dict[int, Standing]) -> dict[int, Standing]:
        old, new = self.rating_list.rules.of_list(month), self.proposal.of_list(month)
        was_junior, is_junior = (juniors_under(rulebook, month) for rulebook in (old, new))
        for key, standing in standings.items():
            if not standing.rating:
                continue
            raised = new.take_over(old, standing.rating)
            rating, _note = raised or (standing.rating, None)
            peak = max(rating, standing.peak or 0)
            k = new.k(rating, peak, standing.total_games, key in is_junior)
            # Where both rules agree, keep the printed K, even if the register has changed since.
            if raised or k != old.k(rating, peak, standing.total_games, key in was_junior):
                standings[key] = standing._replace(rating=rating, peak=peak, k=k)
        return standings


@collector_paused()
def compare(trial: WhatIf) -> dict[str, Any]:
    """Replay the months under the official and the proposed rules, and return the result to store.

    Both start from the same stored list, and each event stays in the month that rated it.
    """
    periods = list(released(trial.rating_list))[-trial.months :]
    first = periods[0].month
    proposal, months = Version(date.min, trial.rulebook, trial.figures), []
    start = add_months(first, -1)
    official_ledger = Ledger(trial.rating_list, start)
    proposed_ledger = _ProposedLedger(trial.rating_list, start, Rules([proposal]))
    for count, period in enumerate(periods):
        assert period.run
        progress(gettext_noop("Replaying the months"), 90 * count // len(periods))
        inputs = Inputs.from_json(period.run.inputs)
        sides = (
            official_ledger.advance(inputs),
            proposed_ledger.advance(_inputs_under(proposal, period.month, inputs)),
        )
        counts = [computed_statistics(side) for side in sides]
        months.append(
            {"month": period.month.isoformat(), "figures": counts, "errors": _squared_errors(*sides)}
        )
    official, proposed = (ratings_by_player(side.rows()) for side in sides)
    differing = [
        Move(key, official.get(key), proposed.get(key))
        for key in official | proposed
        if official.get(key) != proposed.get(key)
    ]
    # Players who are rated on only one side are counted separately, or they would fill the table.
    moved = [move for move in differing if move.before and move.after]
    return {
        "months": months,
        "moved": len(moved),
        "largest": heapq.nlargest(PLAYERS_SHOWN, moved, key=attrgetter("distance")),
        "one_side": [move for move in differing if not (move.before and move.after)][:PLAYERS_SHOWN],
        "on_one_side": len(differing) - len(moved),
    }


def _inputs_under(proposal: Version, month: date, inputs: Inputs) -> Inputs:
    rulebook = Rules([proposal]).of_list(month)
    if rulebook.juniors_born_after(month) in (None, inputs.rules.of_list(month).juniors_born_after(month)):
        return replace(inputs, versions=[proposal])
    # The release did not store who was a junior by these rules.
    return replace(inputs, versions=[proposal], young=juniors_under(rulebook, month))


def _squared_errors(official: Computed, proposed: Computed) -> SquaredErrors:
    """Compare only the expected scores that both sides made."""
    others = {(each.player, each.report): each.lines for each in proposed.result.calculations}
    count = official_error = proposed_error = 0
    for calculation in official.result.calculations:
        for line, other in zip(
            calculation.lines, others[calculation.player, calculation.report], strict=True
        ):
            _round, _opponent, _colour, score, _value, expected, _left_out = line
            _round, _opponent, _colour, _score, _value, other_expected, _left_out = other
            if expected is not None and other_expected is not None:
                count += 1
                official_error += (50 * score - expected) ** 2
                proposed_error += (50 * score - other_expected) ** 2
    return SquaredErrors(count, official_error, proposed_error)
