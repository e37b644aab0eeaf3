"""Registering an event, and keeping the registration up to date."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from federation.acts import require
from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.clock.controls import Clock
from federation.web.ids import id_or_404
from federation.web.pages import bind, confirmation_page, for_officials, form_page, path_to, user_of
from tournaments.admission.verdicts import judge_event
from tournaments.events import acts
from tournaments.events import entry_list as entry_lists
from tournaments.events.forms import registration
from tournaments.events.rights import may_register, own_event
from tournaments.events.suited_lists import suited_lists
from tournaments.models import Event

COPIES = {"copy": registration.next_year, "section": registration.next_section}


@for_officials
def register(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    require(may_register(user))
    lists = list(RatingList.objects.all())
    rating_list = (
        lists[0]
        if len(lists) == 1
        else next((each for each in lists if each.code == request.GET.get("list")), None)
    )
    initial: dict[str, Any] = {}
    for name, copy in COPIES.items():
        if key := request.GET.get(name):
            model = own_event(request, id_or_404(key))
            initial, rating_list = copy(model), rating_list or model.rating_list
    question = registration.ClockForm(request.GET if "clock" in request.GET else None)
    if question.is_valid():
        initial["clock"] = Clock.from_code(question.cleaned_data["clock"])
    if rating_list is None:
        suited = suited_lists(initial["clock"], today()) if question.is_valid() else []
        choice = {"title": _("Register an event"), "lists": lists, "question": question, "suited": suited}
        return render(request, "tournaments/events/choose_list.html", choice)

    def act(form: registration.EventForm) -> str:
        event = acts.register_event(user, rating_list, **form.details)
        messages.success(request, _("The event is registered."))
        return path_to(request, "events:event", event.pk)

    form = bind(request, registration.EventForm, user, rating_list, initial=initial)
    context = {"title": _("Register an event"), "about": str(rating_list), "button": _("Register the event")}
    if "check" in request.POST and form.is_valid():
        details: dict[str, Any] = {"registered_on": today()} | form.details
        deputies = details.pop("deputies", ())
        event = Event(rating_list=rating_list, **details)
        checked = {"form": form, "event": event, "verdicts": judge_event(event, deputies)}
        return render(request, "tournaments/events/register.html", context | checked)
    return form_page(request, form, act, "tournaments/events/register.html", **context)


@for_officials
def change(request: HttpRequest, pk: int) -> HttpResponse:
    event, user = own_event(request, pk), user_of(request)

    def act(form: registration.EventForm) -> str:
        acts.change_event(user, event, **form.details)
        return path_to(request, "events:event", pk)

    form = bind(
        request,
        registration.EventForm,
        user,
        event.rating_list,
        is_new=False,
        initial=registration.as_initial(event),
    )
    is_open = Event.objects.filter(pk=pk).unreported().exists()
    is_reported = event.state == Event.State.REGISTERED and not is_open
    intro = _("The event has been reported. Only its club can still change, and only by the rating officer.")
    title, button = _("Change the registration"), _("Save the changes")
    return form_page(
        request, form, act, title=title, about=event.name, intro=intro if is_reported else "", button=button
    )


@for_officials
def move(request: HttpRequest, pk: int, code: str) -> HttpResponse:
    event, rating_list = own_event(request, pk), get_object_or_404(RatingList, code=code)
    names = {"old": event.rating_list, "new": rating_list}
    return confirmation_page(
        request,
        lambda: acts.move_to_beginners_list(user_of(request), event, rating_list),
        _("The event is now on the list “%(new)s”.") % names,
        path_to(request, "events:event", pk),
        title=_("Move the event to that list"),
        about=event.name,
        warning=_("Its games will count on “%(new)s”, and not on “%(old)s”. Its players and results stay.")
        % names,
        button=_("Move the event"),
    )


@for_officials
def schedule(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)

    def act(form: registration.ScheduleForm) -> str:
        acts.set_schedule(
            user_of(request), event, {int(number): day for number, day in form.cleaned_data.items() if day}
        )
        return path_to(request, "events:event", pk)

    form = bind(request, registration.ScheduleForm, event)
    return form_page(
        request, form, act, title=_("Schedule of rounds"), about=event.name, button=_("Save the schedule")
    )


@for_officials
def entry_list(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)

    def act(form: registration.EntryListForm) -> str:
        entry_lists.set_entry_list(user_of(request), event, **form.cleaned_data)
        messages.success(request, _("The entry list is sent."))
        return path_to(request, "events:event", pk)

    form = bind(
        request,
        registration.EntryListForm,
        initial={"text": entry_lists.as_text(user_of(request), event)},
    )
    return form_page(
        request, form, act, title=_("Entry list"), about=event.name, button=_("Send the entry list")
    )


@for_officials
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)

    def act(form: forms.Form) -> str:
        acts.cancel_event(user_of(request), event)
        return path_to(request, "events:event", pk)

    intro = _("A cancelled event cannot be brought back, but it can be copied and registered again.")
    form, title = bind(request, forms.Form), _("Cancel the event")
    back = path_to(request, "events:event", pk)
    return form_page(
        request, form, act, title=title, about=event.name, intro=intro, button=title, destroys=True, back=back
    )
