"""The officer's decisions on a past event."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.web.forms import ReasonForm
from federation.web.pages import bind, for_officers, form_page, press, user_of
from federation.web.shown import seen_in
from federation.web.wording import month_in_words
from tournaments.history import acts
from tournaments.models import Event, Report
from tournaments.review.forms import ExceptionForm


@for_officers
@require_POST
def keep(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    act = partial(acts.keep_as_history, user_of(request), report, seen_in(request))
    done = _("“%(name)s” is kept as history.") % {"name": report.name}
    return press(request, act, done, reverse("desk-events:report", args=[pk]))


@for_officers
def rate(request: HttpRequest, pk: int) -> HttpResponse:
    report, back = get_object_or_404(Report, pk=pk), reverse("desk-events:report", args=[pk])

    def act(form: ExceptionForm) -> str:
        waiting = acts.rate_after_all(user_of(request), report, **form.cleaned_data)
        return reverse("desk-events:report", args=[waiting.pk])

    if report.state != Report.State.HISTORY and request.method != "POST":
        messages.error(request, _("This version is not kept as history."))
        return redirect(back)
    warning = _(
        "The opening list probably counts these games already. Rate them only if the old system left them "
        "out, or they count twice."
    )
    intro = _(
        "Next you see the rulebook's checks and the expected changes. Once you approve the report, the list "
        "of %(month)s rates it. Until then it stays history."
    ) % {"month": month_in_words(report.counts_for)}
    words = {"title": _("Rate it after all"), "about": report.name, "button": _("Grant the exception")}
    form = bind(request, ExceptionForm)
    return form_page(request, form, act, intro=intro, warning=warning, back=back, **words)


@for_officers
def take_out(request: HttpRequest, pk: int) -> HttpResponse:
    event, back = get_object_or_404(Event, pk=pk), reverse("desk-events:event", args=[pk])

    def act(form: ReasonForm) -> str:
        acts.take_out(user_of(request), event, seen=seen_in(request), **form.cleaned_data)
        messages.success(request, _("“%(name)s” is taken out of the history.") % {"name": event.name})
        return back

    if (cause := acts.reason_to_stay(event)) and request.method != "POST":
        messages.error(request, cause)
        return redirect(back)
    warning = _(
        "The event leaves the calendar, and its games leave the players' pages. Any unfinished version goes "
        "too. No rating changes. To bring the event back, load its results again."
    )
    title = _("Take it out of the history")
    words = {"title": title, "about": event.name, "warning": warning, "button": title}
    form, shown = bind(request, ReasonForm), acts.shown_to_take_out(event)
    return form_page(request, form, act, shown=shown, destroys=True, back=back, **words)
