"""An event's clock suggests its list."""

from datetime import date

from federation.models import RatingList
from federation.rulebooks.clock.controls import Clock
from federation.rulebooks.findings import FAILED, Facts
from federation.rulebooks.terms import SWISS


def list_for_beginners(clock: Clock | None, day: date) -> RatingList | None:
    """The office's open list, if any, on which every game with this clock counts."""
    suited = suited_lists(clock, day) if clock else []
    return next(
        (each for each in suited if each.opening_month and each.rules.on(day).gives_entry_ratings), None
    )


def suited_lists(clock: Clock, day: date) -> list[RatingList]:
    """Return the lists whose rules accept this clock's playing time. Those for beginners come last."""
    facts = Facts(SWISS, day, day, 1, clock)
    return [
        rating_list
        for rating_list in sorted(
            RatingList.objects.all(), key=lambda each: each.rules.on(day).gives_entry_ratings
        )
        if not any(
            each.check == "minutes" and each.outcome == FAILED
            for each in rating_list.rules.on(day).admit(facts)
        )
    ]
