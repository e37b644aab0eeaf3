"""Long events report in parts. A cumulative file adds only the games not yet reported."""

from datetime import date, timedelta
from typing import Any

from django.db.models import Max, Min, Q, QuerySet
from django.utils.translation import gettext as _

from federation.acts import Refusal
from federation.office import today
from federation.rulebooks.results import RESULTS, UNFINISHED
from federation.rulebooks.terms import ACTIVITY, PART, TEAM, WHOLE
from tournaments.models import Event, Report
from tournaments.overlap import Overlap, overlap

LAST_PART = "last_part"
LONG_EVENT = timedelta(days=28)
State = Report.State
LIVE = (State.SUBMITTED, State.RETURNED, State.APPROVED)


def offered(event: Event) -> list[tuple[str, str]]:
    """What a new report can cover. A number is a part that is sent again."""
    live = list(event.reports.filter(state__in=LIVE).order_by("part"))
    scopes = {report.scope for report in live if report.state != State.RETURNED}
    again = {
        str(report.part): _("Part %(number)s again, mended") % {"number": report.part}
        for report in live
        if report.part
    }
    choices = [] if PART in scopes else [(WHOLE, _("The whole event"))]
    if event.last_day - event.first_day >= LONG_EVENT and WHOLE not in scopes and not event.elsewhere:
        choices.append((PART, _("A new part, to be rated now")))
        if any(report.scope == PART for report in live):
            choices.append((LAST_PART, _("The last part")))
        elif event.rulebook.team_play_is_activity and (event.kind == TEAM or event.is_league):
            choices.append((ACTIVITY, _("The games so far, only to keep their players active")))
    return [*again.items(), *choices]


def placing(event: Event, covers: str) -> dict[str, Any]:
    if covers not in dict(offered(event)):
        raise Refusal(_("Choose what this report covers."))
    if covers == WHOLE:
        return {}
    if covers.isdecimal():
        return dict(
            event.reports.filter(part=int(covers), state__in=LIVE).values("scope", "part", "ends_event")[0]
        )
    latest = event.reports.exclude(sent_on=None).aggregate(latest=Max("part"))["latest"] or 0
    return {
        "scope": ACTIVITY if covers == ACTIVITY else PART,
        "part": latest + 1,
        "ends_event": covers == LAST_PART,
    }


def mixes_whole_and_parts(report: Report) -> bool:
    opposite = {WHOLE: PART, PART: WHOLE}.get(report.scope, "")
    return report.event.reports.filter(scope=opposite, state__in=[State.SUBMITTED, State.APPROVED]).exists()


def replace_returned(report: Report) -> None:
    """A returned part can be mended as the whole event, and a returned whole as a part."""
    returned = report.event.reports.filter(state=State.RETURNED)
    if report.scope != ACTIVITY:
        (returned.filter(part=0) if report.part else returned).update(state=State.REPLACED)


def _other_parts(report: Report) -> QuerySet[Report]:
    before = Q(state=State.APPROVED) | Q(state__in=LIVE, part__lt=report.part)
    return report.event.reports.filter(before, scope=report.scope).exclude(part=report.part)


def overlap_of(report: Report) -> Overlap:
    return overlap(report, _other_parts(report).order_by("part", "version")) if report.part else Overlap()


def mark_games(report: Report) -> None:
    if report.part:
        report.games.update(in_other_part=False)
        report.games.filter(pk__in=overlap_of(report).repeated).update(in_other_part=True)
        if not report.ends_event:
            to_come = [code for code, result in RESULTS.items() if result.how == UNFINISHED]
            report.games.filter(result__in=to_come).update(in_other_part=True)


def set_days(report: Report) -> None:
    """A cumulative file's header gives the whole event's days; a part's are those of its own rounds."""
    if not report.part:
        return
    rounds = set(report.games.filter(in_other_part=False).exclude(black=None).values_list("round", flat=True))
    previous = _other_parts(report).filter(part__lt=report.part).aggregate(last=Max("last_day"))["last"]
    after_previous = previous + timedelta(days=1) if previous else date.min
    # A postponed game keeps its round's day in the file, though it was played after the previous part.
    days = [day for number, day in report.schedule.items() if number in rounds and day >= after_previous]
    first_sent_on = report.event.reports.filter(part=report.part).aggregate(day=Min("sent_on"))["day"]
    first_day = min(days, default=max(report.first_day, after_previous))
    last_day = max(days, default=min(report.last_day, first_sent_on or date.max))
    report.last_day = min(max(first_day, last_day), today())
    report.first_day = min(
        first_day if report.event.rulebook.parts_start_afresh else report.event.first_day, report.last_day
    )
    report.save(update_fields=["first_day", "last_day"])
