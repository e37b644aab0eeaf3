"""An arbiter's events."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from federation.acts import require
from federation.pages import bind, for_officials, form_page, path_to, user_of
from tournaments import events
from tournaments.admission import judge_event
from tournaments.forms import EventForm
from tournaments.models import Event


def own_event(request: HttpRequest, pk: int, *, to_read: bool = False) -> Event:
    """The board may read what only the arbiter and the officer may act on."""
    event, user = (
        get_object_or_404(Event.objects.select_related("rating_list", "club"), pk=pk),
        user_of(request),
    )
    require(events.may_act_on(user, event) or (to_read and user.is_staff))
    return event


@for_officials
def mine(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    page = Paginator(events.events_of(user).prefetch_related("reports"), 50).get_page(request.GET.get("page"))
    context = {"title": _("My events"), "page": page, "may_register": events.may_register(user)}
    return render(request, "events/mine.html", context)


@for_officials
def register(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    require(events.may_register(user))

    def act(form: EventForm) -> str:
        event = events.register_event(user, **form.cleaned_data)
        messages.success(request, _("The event is registered."))
        return path_to(request, "events:event", event.pk)

    return form_page(
        request, bind(request, EventForm, user), act, title=_("Register an event"), button=_("Register")
    )


@for_officials
def event(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk, to_read=True)
    context = {
        "title": event.name,
        "event": event,
        "verdicts": judge_event(event),
        "reports": event.reports.order_by("-version"),
        "due": event.rating_list.rules.on(event.first_day).report_due(event.last_day),
        "month": event.rating_list.month_for(event.last_day),
        "may_act": events.may_act_on(user_of(request), event),
    }
    return render(request, "events/event.html", context)
