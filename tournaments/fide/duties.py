"""All that the office owes FIDE at the moment."""

from dataclasses import dataclass
from datetime import date

from federation.office.current import the_office
from tournaments.fide import delisting
from tournaments.fide.ids import without_id
from tournaments.fide.published import months_to_check
from tournaments.fide.steps import Step, open_steps
from tournaments.models import Event


@dataclass
class Duties:
    steps: list[Step]
    without_id: int
    proposed_ids: int
    to_tell: int  # players to be left off FIDE's list, or listed again
    unchecked_months: list[date]

    @property
    def for_officer(self) -> list[Step]:
        return [step for step in self.steps if step.is_for_officer]


def deals_with_fide() -> bool:
    return bool(the_office().fide_federation) or Event.objects.filter(fide_rated=True).exists()


def duties() -> Duties:
    people = without_id()
    return Duties(
        open_steps(),
        len(people),
        sum(bool(each.proposed) for each in people),
        delisting.to_leave_off().count() + delisting.to_list_again().count(),
        months_to_check(unchecked=True),
    )
