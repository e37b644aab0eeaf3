"""An event's way to FIDE: the mark, the registration, the file, and FIDE's answer."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from federation.acts import require
from federation.office.current import the_office
from federation.web.pages import (
    bind,
    confirmation_page,
    download,
    for_officers,
    for_officials,
    form_page,
    path_to,
    user_of,
)
from tournaments.events.rights import own_event, own_report
from tournaments.fide.acts import events as acts
from tournaments.fide.findings import judge_report
from tournaments.fide.forms import AnswerForm, ForwardForm, RegistrationForm
from tournaments.fide.report_file import ReportFile
from tournaments.fide.rules import rulebook_of
from tournaments.fide.steps import steps_of
from tournaments.models import Event, Forwarding, Report
from tournaments.reports.preview import Preview


@for_officials
def mark(request: HttpRequest, pk: int, is_rated: bool) -> HttpResponse:
    event = own_event(request, pk)
    if is_rated:
        title, done = _("Mark as also rated by FIDE"), _("The event is marked as also rated by FIDE.")
        intro = _("It is then checked against FIDE's rules too, and the rating officer sends it to FIDE.")
    else:
        title, done = _("Mark as not rated by FIDE"), _("The event is marked as not rated by FIDE.")
        intro = _("The office will not send it to FIDE. Its rating here does not change.")
    return confirmation_page(
        request,
        lambda: acts.mark_as_fide_rated(user_of(request), event, is_rated),
        done,
        path_to(request, "events:event", pk),
        title=title,
        about=event.name,
        intro=intro,
        button=title,
    )


@for_officers
def registration(request: HttpRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)

    def act(form: RegistrationForm) -> str:
        acts.record_registration(user_of(request), event, **form.cleaned_data)
        if form.cleaned_data["fide_code"]:
            messages.success(request, _("The registration with FIDE is recorded."))
        else:
            messages.info(request, _("The details are saved. The registration still needs FIDE's code."))
        return reverse("fide_desk")

    return form_page(
        request,
        bind(request, RegistrationForm, event),
        act,
        "tournaments/fide/registration.html",
        title=_("Registration with FIDE"),
        event=event,
        rulebook=rulebook_of(event),
        federation=the_office().fide_federation,
        button=_("Record the registration"),
        back=reverse("fide_desk"),
    )


@for_officials
def for_fide(request: HttpRequest, pk: int) -> HttpResponse:
    """What is missing, before the download. The officer also marks the report as forwarded here."""
    report, user = own_report(request, pk, to_read=True), user_of(request)
    require(request.method != "POST" or user.is_officer)
    if report.state != Report.State.APPROVED or not report.event.fide_rated:
        messages.error(request, _("This version is not one for FIDE, or no longer is."))
        return redirect(path_to(request, "events:event", report.event_id))

    def act(form: ForwardForm) -> str:
        acts.mark_forwarded(user, report, form.cleaned_data["day"])
        messages.success(request, _("“%(name)s” is marked as forwarded.") % {"name": report.name})
        return reverse("fide_desk")

    return form_page(
        request,
        bind(request, ForwardForm),
        act,
        "tournaments/fide/for_fide.html",
        title=_("The file for FIDE"),
        report=report,
        step=next((step for step in steps_of(report.event) if step.report == report), None),
        gaps=ReportFile(user, report).gaps(),
        verdicts=[each for each in judge_report(user, Preview(report)) if each.finding.article],
    )


@for_officials
def trf_file(request: HttpRequest, pk: int) -> HttpResponse:
    report = own_report(request, pk, to_read=True)
    if report.state != Report.State.APPROVED:
        raise Http404
    return download(
        f"{slugify(report.name) or 'report'}.trf", ReportFile(user_of(request), report).as_bytes()
    )


@for_officers
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    forwarding = get_object_or_404(Forwarding.objects.select_related("report__event"), pk=pk)

    def act(form: AnswerForm) -> str:
        acts.record_answer(user_of(request), forwarding, **form.cleaned_data)
        messages.success(request, _("FIDE's answer is recorded."))
        return reverse("fide_desk")

    return form_page(
        request,
        bind(
            request, AnswerForm, initial={name: getattr(forwarding, name) for name in AnswerForm.base_fields}
        ),
        act,
        "tournaments/fide/answer.html",
        title=_("FIDE's answer"),
        about=forwarding.report.name,
        forwarding=forwarding,
        button=_("Record the answer"),
        back=reverse("fide_desk"),
    )


@for_officers
def undo_forwarding(request: HttpRequest, pk: int) -> HttpResponse:
    forwarding = get_object_or_404(Forwarding.objects.select_related("report__event"), pk=pk)
    return confirmation_page(
        request,
        lambda: acts.undo_forwarding(user_of(request), forwarding),
        _("The report is marked as not forwarded."),
        reverse("fide_answer", args=[pk]),
        reverse("fide_desk"),
        title=_("Mark as not forwarded"),
        about=forwarding.report.name,
        warning=_("This deletes the day of forwarding and FIDE's answer."),
        button=_("Mark as not forwarded"),
        destroys=True,
    )
