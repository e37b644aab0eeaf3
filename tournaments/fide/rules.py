"""FIDE's rules for an event or a report."""

from datetime import date

from federation.office.current import today
from federation.rulebooks.fide_2014 import Fide2014
from federation.rulebooks.fide_rules import fide_rulebook, fide_rules
from federation.rulebooks.findings import Facts
from federation.rulebooks.months import add_months
from tournaments.models import Event, Report


def first_day_of(played: Event | Report) -> date:
    """FIDE rates a part as an event of its own, from its first round (F4.1). Not every rulebook does."""
    if isinstance(played, Report) and played.part:
        own = played.games.filter(in_other_part=False).values_list("round", "day")
        schedule = played.schedule
        days = [day or schedule.get(number or 0) for number, day in own]
        if days and all(days):
            return max(played.first_day, min(filter(None, days)))
    return played.first_day


def rulebook_of(played: Event | Report) -> Fide2014:
    return fide_rulebook(played.parsed_clock, played.first_day)


def _is_official(played: Event | Report) -> bool:
    event = played.event if isinstance(played, Report) else played
    return rulebook_of(played).category(event.category).official


def deadlines_to_forward(played: Event | Report) -> list[date]:
    return rulebook_of(played).forward_by(played.last_day, official=_is_official(played))


def deadlines_of_next_report(event: Event, reported_to: date) -> list[date]:
    """A long event owes a part each month (N4.1). With no schedule, any month may have a round."""
    rulebook = rulebook_of(event)
    if not rulebook.reports_monthly(Facts(event.kind, event.first_day, event.last_day, event.rounds, None)):
        return deadlines_to_forward(event)
    rounds = [day for day in event.schedule.values() if day > reported_to]
    months = (max(event.first_day, add_months(today(), ahead)) for ahead in (0, 1))
    day = min(rounds or [each for each in months if each > reported_to], default=event.last_day)
    return rulebook.forward_by(min(day, event.last_day), official=_is_official(event))


def likely_month(report: Report, forwarded_on: date) -> date:
    """FIDE's first list that had not closed when the report went."""
    return fide_rules(report.parsed_clock).month_for(forwarded_on, official=_is_official(report))
