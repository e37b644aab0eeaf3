"""The officer's decisions on a report."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from federation.acts import require
from federation.web.forms import ReasonForm
from federation.web.ids import id_or_404, parse_ids
from federation.web.pages import (
    bind,
    for_officers,
    for_officials,
    for_staff,
    form_page,
    path_to,
    press,
    user_of,
)
from federation.web.shown import seen_in
from tournaments.events.rights import own_event
from tournaments.models import Event, GrantedException, Refused, Report
from tournaments.models.decisions import APPEAL_DAYS
from tournaments.reports.drafts import refresh_if_open
from tournaments.review.acts import disagreements, exceptions, refusals, reports
from tournaments.review.acts.refusals import appeal_refusal
from tournaments.review.forms import (
    AppealDecisionForm,
    AppealForm,
    ExceptionForm,
    GamesForm,
    NoteForm,
    PostedAppealForm,
    SanctionForm,
)


@for_officers
def send_back(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)

    def act(form: NoteForm) -> str:
        reports.return_report(user_of(request), report, **form.cleaned_data)
        messages.success(request, _("“%(name)s” has been returned to its arbiter.") % {"name": report.name})
        return reverse("admin:index")

    form = bind(request, NoteForm)
    title, back = _("Return the report"), reverse("desk-events:report", args=[pk])
    intro = _("The arbiter reads your note, and can send a corrected version. Until then nothing is rated.")
    return form_page(request, form, act, title=title, about=report.name, intro=intro, button=title, back=back)


@for_officers
@require_POST
def approve_together(request: HttpRequest) -> HttpResponse:
    keys = parse_ids(request.POST.getlist("report"))
    ticked = Report.objects.filter(pk__in=keys).order_by("part", "pk")
    chosen = {report: request.POST.get(f"seen_{report.pk}", "") for report in ticked}
    if not chosen:
        messages.error(request, _("Tick the reports that you want to approve."))
        return redirect("admin:index")
    done = _("Reports approved: %(count)s.") % {"count": len(chosen)}
    return press(
        request, lambda: reports.approve_together(user_of(request), chosen), done, reverse("admin:index")
    )


@for_officers
def games(request: HttpRequest, pk: int) -> HttpResponse:
    report = refresh_if_open(get_object_or_404(Report, pk=pk))

    def act(form: GamesForm) -> str:
        reports.rule_on_games(user_of(request), report, **form.cleaned_data)
        return reverse("desk-events:report", args=[pk])

    if report.state != Report.State.SUBMITTED and request.method != "POST":
        messages.error(request, _("This report is not waiting for a decision."))
        return redirect("desk-events:report", pk)
    form, button = bind(request, GamesForm, report), _("Leave out the ticked games")
    return form_page(request, form, act, title=_("Leave out games"), about=report.name, button=button)


@for_officers
def leave_disagreement(request: HttpRequest, pk: int, other: int) -> HttpResponse:
    both, back = [get_object_or_404(Report, pk=key) for key in (pk, other)], reverse("admin:index")

    def act(form: ReasonForm) -> str:
        disagreements.leave_as_they_are(
            user_of(request), both[0], both[1], form.cleaned_data["reason"], seen_in(request)
        )
        messages.success(request, _("The reports stay as they are."))
        return back

    found = disagreements.disagreements_between(*both)
    if not found and request.method != "POST":
        messages.error(request, _("These reports no longer wait for a decision."))
        return redirect(back)
    title = _("Leave them as they are")
    intro = _(
        "No rating changes, and this leaves the desk. The event's page shows your decision as an exception, "
        "which you can withdraw."
    )
    context = {
        "title": title,
        "button": title,
        "intro": intro,
        "shown": disagreements.shown(found),
        "back": back,
    }
    return form_page(
        request, bind(request, ReasonForm), act, "tournaments/review/leave_disagreement.html", **context
    )


def _after_decision(event: Event) -> str:
    """A decision about an event leads back to its waiting report, if it has one."""
    waiting = event.reports.waiting().first()
    return (
        reverse("desk-events:report", args=[waiting.pk])
        if waiting
        else reverse("desk-events:event", args=[event.pk])
    )


def _decide(
    request: HttpRequest,
    pk: int,
    form_class: type[forms.Form],
    act: Callable[..., None],
    template: str = "federation/web/form.html",
    **words: object,
) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)

    def decide(form: forms.Form) -> str:
        act(user_of(request), event, **form.cleaned_data)
        messages.success(request, _("The decision is recorded."))
        return _after_decision(event)

    words |= {"about": event.name, "back": _after_decision(event)}
    return form_page(request, bind(request, form_class), decide, template, **words)


@for_officers
def exception(request: HttpRequest, pk: int, check: str) -> HttpResponse:
    event, key = get_object_or_404(Event, pk=pk), request.GET.get("report", "")
    report = get_object_or_404(event.reports, pk=id_or_404(key)) if key else None

    def act(form: ExceptionForm) -> str:
        user, seen = user_of(request), seen_in(request)
        exceptions.grant_exception(user, event, check, report=report, seen=seen, **form.cleaned_data)
        return reverse("desk-events:report", args=[report.pk]) if report else _after_decision(event)

    shown = exceptions.shown(exceptions.excusable_failures(event, check, report))
    intro = " ".join([*shown.lines, str(_("The exception covers only what is shown here."))])
    form, title, button = bind(request, ExceptionForm), _("Grant an exception"), _("Grant the exception")
    return form_page(
        request, form, act, title=title, about=event.name, intro=intro, button=button, shown=shown
    )


@for_officers
@require_POST
def withdraw_exception(request: HttpRequest, pk: int) -> HttpResponse:
    exception = get_object_or_404(GrantedException, pk=pk)
    act = partial(exceptions.withdraw_exception, user_of(request), exception)
    done = _("The exception is withdrawn. A report that was approved under it is waiting again.")
    return press(request, act, str(done), reverse("desk-events:event", args=[exception.event_id]))


@for_officers
@require_POST
def keep_rating(request: HttpRequest, pk: int) -> HttpResponse:
    act = partial(reports.keep_unrated_marker, user_of(request), get_object_or_404(Report, pk=pk))
    return press(request, act, str(_("The guest's rating stays as it is.")), reverse("admin:index"))


@for_officers
def refuse(request: HttpRequest, pk: int) -> HttpResponse:
    title = _("Refuse the event")
    intro = _(
        "None of its games will be rated, and your reason is public: name nobody in it. The organiser can "
        "appeal to the board within %(days)s days. You cannot undo a refusal yourself."
    ) % {"days": APPEAL_DAYS}
    act = refusals.refuse_event
    return _decide(request, pk, ReasonForm, act, title=title, intro=intro, button=title, destroys=True)


@for_officers
def sanction(request: HttpRequest, pk: int) -> HttpResponse:
    return _decide(
        request,
        pk,
        SanctionForm,
        refusals.record_sanction,
        title=_("Record a sanction"),
        button=_("Record the sanction"),
    )


@for_staff
def decide_appeal(request: HttpRequest, pk: int) -> HttpResponse:
    require(user_of(request).is_board)
    title = _("Decide the appeal")
    intro = _(
        "If you uphold the appeal, the event goes back to the officer, who cannot refuse it again. "
        "If you reject it, the event is not rated. Your decision is final."
    )
    refused, template = Refused.objects.filter(event=pk).first(), "tournaments/review/decide_appeal.html"
    words = {"title": title, "warning": intro, "button": title, "refused": refused}
    return _decide(request, pk, AppealDecisionForm, refusals.decide_appeal, template, **words)


@for_officials
def appeal(request: HttpRequest, pk: int) -> HttpResponse:
    event, user = own_event(request, pk), user_of(request)

    def act(form: AppealForm) -> str:
        appeal_refusal(user, event, **form.cleaned_data)
        messages.success(request, _("The appeal is with the board."))
        return path_to(request, "events:event", pk)

    form = bind(request, PostedAppealForm if user.is_officer else AppealForm)
    return form_page(
        request, form, act, title=_("Appeal to the board"), about=event.name, button=_("Send the appeal")
    )
