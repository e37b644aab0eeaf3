"""An event's public page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from federation.office.current import today
from ratings.public.event_results import STEPS, results_of, stages
from ratings.public.refusal import public_reason
from ratings.public.views.players import public_page
from tournaments.events.summary import summary_of
from tournaments.models import Event, Report


def event(request: HttpRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event.objects.public(), pk=pk)
    reports, day = list(event.reports.order_by("part", "version")), today()
    published = [report for report in reports if report.state in Report.PUBLISHED]
    tables = [results_of(report, day) for report in published]
    reason = public_reason(event)
    context = {
        "event": event,
        "particulars": next((report for report in published if not report.part), event),
        "summary": summary_of(event),
        "steps": STEPS,
        "stages": stages(event, reports, day),
        "reason": reason,
        "tables": tables,
        "is_history": all(report.state == Report.State.HISTORY for report in published),
    }
    noindex = bool(reason) or any(table.may_hold_minor for table in tables)
    return public_page(request, "ratings/public/events/event.html", context, noindex=noindex)
