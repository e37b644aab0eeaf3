"""What an event owes the office before its last report."""

from datetime import date

from federation.rulebooks.findings import Facts
from federation.rulebooks.months import add_months, month_of
from tournaments.models import Event


def entry_list_due(event: Event) -> date | None:
    needed = (
        "entry_list" in event.rulebook.asks and not event.category_rules.mandatory and not event.elsewhere
    )
    return event.schedule.get(1, event.first_day) if needed and not event.entry_list_on else None


def part_due(event: Event, today: date) -> date | None:
    """The next closing day, if the event must report monthly and has sent nothing this month."""
    facts = Facts(event.kind, event.first_day, event.last_day, event.rounds, None, is_league=event.is_league)
    closing_day = event.rating_list.rules.closing_day(add_months(month_of(today), 1))
    if (
        not event.rulebook.reports_monthly(facts)
        or not event.first_day <= today <= closing_day < event.last_day
    ):
        return None
    return (
        None
        if any((report.sent_on or date.min) >= month_of(today) for report in event.reports.all())
        else closing_day
    )
