"""An arbiter's events."""

from datetime import timedelta

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from federation.office.current import today
from federation.rulebooks.findings import Finding
from federation.web.pages import for_officials, user_of
from tournaments.admission.facts import entry_list
from tournaments.admission.verdicts import Verdict, judge_event
from tournaments.events.rights import events_of, may_act_on, may_register, own_event
from tournaments.history.past import is_left_to_history
from tournaments.leagues.rights import teams_of
from tournaments.models import Event, Refused
from tournaments.next_step import next_step


def _failures(verdicts: list[Verdict]) -> list[Finding]:
    return [verdict.finding for verdict in verdicts if verdict.blocks]


@for_officials
def mine(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    found = events_of(user).prefetch_related("reports", "rating_list", "refused", "league")
    page = Paginator(found, 50).get_page(request.GET.get("page"))
    unreported = Event.objects.filter(pk__in=[event.pk for event in page]).unreported()
    coming = set(unreported.filter(last_day__gt=today()).values_list("pk", flat=True))
    failed = {event: _failures(judge_event(event)) for event in page if event.pk in coming}
    rows = [(event, next_step(user, event, may_act=True, failures=failed.get(event, ()))) for event in page]
    to_do = [(event, step) for event, step in rows if step.buttons]
    context = {
        "title": _("My events"),
        "page": page,
        "rows": [(event, step) for event, step in rows if not step.buttons],
        "to_do": sorted(to_do, key=lambda row: (not row[1].is_late, row[0].last_day)),
        "may_register": may_register(user),
    }
    return render(request, "tournaments/events/mine.html", context)


@for_officials
def event(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk, to_read=True)
    is_unreported = Event.objects.filter(pk=pk).unreported().exists()
    same_festival = Q(festival=event.festival or event.name) | Q(name=event.festival)
    around = (event.first_day - timedelta(days=30), event.last_day + timedelta(days=30))
    may_act = may_act_on(user_of(request), event)
    is_owed = is_unreported and not is_left_to_history(event)
    verdicts = judge_event(event) if is_owed else []
    context = {
        "title": event.name,
        "event": event,
        "step": next_step(user_of(request), event, may_act=may_act, failures=_failures(verdicts)),
        "verdicts": verdicts,
        "has_parts": event.reports.exclude(part=0).exclude(sent_on=None).exists(),
        "is_unreported": is_unreported,
        "is_owed": is_owed,
        "reports": event.reports.order_by("-version"),
        "entry_list": entry_list(event),
        "sections": events_of(user_of(request)).filter(same_festival, first_day__range=around).exclude(pk=pk),
        "refused": Refused.objects.filter(event=event).first(),
        "may_act": may_act,
    }
    return render(request, "tournaments/events/event.html", context)


@for_officials
def signed_in(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if user.is_staff:
        return redirect("admin:index")
    return redirect("my_teams" if not may_register(user) and teams_of(user).exists() else "events:mine")
