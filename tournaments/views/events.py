"""An arbiter's events."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from federation.acts import require
from federation.office.current import today
from federation.web.forms import DayField, ReasonField
from federation.web.pages import bind, for_officials, form_page, path_to, user_of
from tournaments import events
from tournaments.admission import judge_event
from tournaments.facts import entry_list
from tournaments.models import Event, Refused
from tournaments.progress import progress
from tournaments.refusals import appeal_refusal


def own_event(request: HttpRequest, pk: int, *, to_read: bool = False) -> Event:
    """The board may read what only the arbiter and the officer may act on."""
    event, user = (
        get_object_or_404(Event.objects.select_related("rating_list", "club"), pk=pk),
        user_of(request),
    )
    require(events.may_act_on(user, event) or (to_read and user.is_staff))
    return event


class AppealForm(forms.Form):
    text = ReasonField(label=_("Why should the event be rated?"))
    arrived_on = DayField(label=_("If it came on paper: the day it arrived"), required=False)


@for_officials
def mine(request: HttpRequest) -> HttpResponse:
    user, now = user_of(request), today()
    found = events.events_of(user).prefetch_related("reports", "rating_list")
    page = Paginator(found, 50).get_page(request.GET.get("page"))
    context = {
        "title": _("My events"),
        "page": page,
        "rows": [(event, progress(event, now)) for event in page],
        "may_register": events.may_register(user),
    }
    return render(request, "events/mine.html", context)


@for_officials
def event(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk, to_read=True)
    is_unreported = Event.objects.filter(pk=pk).unreported().exists()
    same_festival = Q(festival=event.festival or event.name) | Q(name=event.festival)
    around = (event.first_day - timedelta(days=30), event.last_day + timedelta(days=30))
    context = {
        "title": event.name,
        "event": event,
        "progress": progress(event, today()),
        "verdicts": judge_event(event) if is_unreported else [],
        "is_unreported": is_unreported,
        "reports": event.reports.order_by("-version"),
        "entry_list": entry_list(event),
        "sections": events.events_of(user_of(request))
        .filter(same_festival, first_day__range=around)
        .exclude(pk=pk),
        "refused": Refused.objects.filter(event=event).first(),
        "may_act": events.may_act_on(user_of(request), event),
    }
    return render(request, "events/event.html", context)


@for_officials
def appeal(request: HttpRequest, pk: int) -> HttpResponse:
    event, user = own_event(request, pk), user_of(request)

    def act(form: AppealForm) -> str:
        appeal_refusal(user, event, **form.cleaned_data)
        messages.success(request, _("The appeal is with the board."))
        return path_to(request, "events:event", pk)

    form = bind(request, AppealForm)
    if not user.is_officer:
        del form.fields["arrived_on"]
    return form_page(request, form, act, title=_("Appeal to the board"), about=event.name, button=_("Appeal"))


@for_officials
def signed_in(request: HttpRequest) -> HttpResponse:
    return redirect("admin:index" if user_of(request).is_staff else "events:mine")
