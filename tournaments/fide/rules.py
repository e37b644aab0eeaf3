"""FIDE's rules for an event or a report."""

from datetime import date

from federation.rulebooks.fide_2014 import Fide2014
from federation.rulebooks.fide_rules import fide_rulebook, fide_rules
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


def likely_month(report: Report, forwarded_on: date) -> date:
    """FIDE's first list that had not closed when the report went."""
    return fide_rules(report.parsed_clock).month_for(forwarded_on, official=_is_official(report))
