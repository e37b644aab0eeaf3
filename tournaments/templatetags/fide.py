from typing import Any

from django import template

from tournaments.fide import findings
from tournaments.fide.rules import rulebook_of
from tournaments.fide.steps import steps_of
from tournaments.models import Event, Report
from tournaments.reports.preview import Preview

register = template.Library()
JUDGED = (Report.State.DRAFT, Report.State.SUBMITTED, Report.State.RETURNED, Report.State.APPROVED)


@register.inclusion_tag("tournaments/fide/panel.html", takes_context=True)
def fide_panel(context: template.Context, event: Event, preview: Preview | None = None) -> dict[str, Any]:
    """An event's steps toward FIDE, and FIDE's findings on the report or, until there is one, the event."""
    user, verdicts = context["user"], []
    if preview:
        verdicts = findings.judge_report(user, preview) if preview.report.state in JUDGED else []
    elif not event.pk or Event.objects.filter(pk=event.pk).unreported().exists():
        verdicts = findings.judge_event(user, event)
    return {
        "user": user,
        "event": event,
        "steps": list(steps_of(event)),
        "verdicts": verdicts,
        "rulebook": rulebook_of(preview.report if preview else event),
    }
