"""A report, from the upload to sending it."""

from django.contrib import messages
from django.core.files.base import ContentFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.acts import require
from federation.background.kinds import Values
from federation.background.pages import perform
from federation.web.pages import bind, download, for_officials, form_page, namespace_of, path_to, user_of
from federation.web.shown import seen_in
from tournaments.admission.facts import first_sent_on
from tournaments.events.forms.particulars import ParticularsForm
from tournaments.events.rights import may_act_on, may_register, own_event, own_report
from tournaments.history.acts import shown_to_keep
from tournaments.history.past import is_past
from tournaments.matching.new_members import entered_since, prefilled
from tournaments.models import Refused, Report
from tournaments.next_step import next_step
from tournaments.privacy.titles import named_in_title
from tournaments.readers.tables.game_sheet import TEMPLATE
from tournaments.reports import acts, jobs
from tournaments.reports.crosstable import crosstable
from tournaments.reports.drafts import discard_draft, refresh_if_open
from tournaments.reports.forms import (
    ReplacesDraft,
    ResultsForm,
    SendForm,
    UnregisteredForm,
    UploadForm,
    WinnersForm,
)
from tournaments.reports.particulars import disagreements
from tournaments.reports.preview import Preview
from tournaments.reports.versions import differences, version_before
from tournaments.review.checked import Checked


def _sent_file(request: HttpRequest, form: ResultsForm) -> Values:
    name, data = form.results()
    return {"file": ContentFile(data, name), "name": name, "namespace": namespace_of(request)}


@for_officials
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)

    def act(form: UploadForm) -> str:
        covers, seen = form.cleaned_data["covers"], seen_in(request)
        work = jobs.upload(event=event, covers=covers, seen=seen, **_sent_file(request, form))
        return perform(request, work, event.name)

    form = bind(request, UploadForm, event)
    context = {"title": _("Upload the results"), "about": event.name, "button": _("Read the file")}
    return form_page(request, form, act, "tournaments/reports/upload.html", shown=form.shown, **context)


@for_officials
def template(request: HttpRequest) -> HttpResponse:
    """An empty sheet of games."""
    return download("games.csv", f"{','.join(TEMPLATE)}\r\n".encode("utf-8-sig"), "text/csv")


@for_officials
def unregistered(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    require(may_register(user))

    def act(form: UnregisteredForm) -> str:
        given = {key: value for key, value in form.cleaned_data.items() if key not in ("file", "pasted")}
        sent = _sent_file(request, form)
        return perform(request, jobs.upload_unregistered(given=given, **sent), sent["name"])

    intro = _("The event is registered from its file. It will need the rating officer's exception.")
    title, button = _("Report an event that was not registered"), _("Read the file")
    form = bind(request, UnregisteredForm)
    return form_page(
        request, form, act, "tournaments/reports/upload.html", title=title, intro=intro, button=button
    )


def _was_history(report: Report) -> bool:
    return not report.month and is_past(report.event.rating_list, report.last_day)


def _joining(preview: Preview) -> list[str]:
    new = (entry for entry in preview.participants if entry.new_member and not entered_since(entry))
    return [prefilled(entry, None).name.removesuffix(", ") for entry in new]


@for_officials
def report(request: HttpRequest, pk: int) -> HttpResponse:
    report = refresh_if_open(own_report(request, pk, to_read=True))
    preview, before = Preview(report), version_before(report)
    user = user_of(request)
    checked = Checked(preview, for_officer=user.is_officer)
    may_act, for_staff = may_act_on(user, report.event), checked.is_open and user.is_staff
    # An earlier version of a history event was never rated either.
    for_history = checked.is_for_history or (report.state == Report.State.REPLACED and _was_history(report))
    context = {
        "title": report.name,
        "step": next_step(user, checked, may_act=may_act),
        "in_doubt": checked.in_doubt if for_staff else [],
        "named_in_title": named_in_title(preview) if for_staff else [],
        "joining": _joining(preview) if for_staff and not for_history else [],
        "report": report,
        "preview": preview,
        "event": report.event,
        "verdicts": checked.verdicts,
        "shown": checked.shown if checked.is_open else None,
        "shown_to_keep": shown_to_keep(report) if checked.may_be_history else None,
        "for_history": for_history,
        "unready": checked.unready,
        "refused": Refused.objects.filter(event=report.event).first(),
        "differences": (differing := disagreements(report)),
        "file_disagrees": any(each.file_disagrees for each in differing),
        "table": crosstable(preview, as_history=for_history),
        "first_sent_on": first_sent_on(report),
        "before": before,
        "changes": differences(before, report, user) if before else None,
        "earlier_games": report.games.filter(in_other_part=True).exclude(black=None).count(),
        "send_form": SendForm(),
        "may_act": may_act,
    }
    return render(request, "tournaments/reports/report.html", context)


@for_officials
def particulars(request: HttpRequest, pk: int) -> HttpResponse:
    report = own_report(request, pk)

    def act(form: ParticularsForm) -> str:
        acts.declare_played(user_of(request), report, **form.cleaned_data)
        return path_to(request, "events:report", pk)

    initial = {name: getattr(report, name) for name in Report.PARTICULARS} | {"clock": report.parsed_clock}
    form = bind(request, ParticularsForm, initial=initial)
    form.fields["clock"].required = bool(report.clock)  # History needs none.
    return form_page(
        request,
        form,
        act,
        title=_("What was really played?"),
        about=report.name,
        button=_("Use these details"),
    )


@for_officials
def winners(request: HttpRequest, pk: int) -> HttpResponse:
    report = own_report(request, pk)

    def act(form: WinnersForm) -> str:
        acts.name_winners(user_of(request), report, **form.cleaned_data)
        return path_to(request, "events:report", pk)

    form = bind(request, WinnersForm, report)
    title = _("Name the winners")
    return form_page(request, form, act, title=title, about=report.name, button=title)


@for_officials
@require_POST
def submit(request: HttpRequest, pk: int) -> HttpResponse:
    report = refresh_if_open(own_report(request, pk))

    def act(form: SendForm) -> str:
        acts.submit_report(user_of(request), report, seen=seen_in(request), **form.cleaned_data)
        messages.success(request, _("The report is sent."))
        return path_to(request, "events:report", pk)

    form, shown = bind(request, SendForm), Preview(report).shown
    return form_page(request, form, act, title=report.name, shown=shown, button=_("Send the report"))


@for_officials
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    report = own_report(request, pk)

    def act(form: ReplacesDraft) -> str:
        discard_draft(user_of(request), report, seen_in(request))
        messages.success(request, _("The draft is discarded."))
        return path_to(request, "events:event", report.event_id)

    form, title = bind(request, ReplacesDraft, report), _("Discard the draft")
    back = path_to(request, "events:report", pk)
    return form_page(
        request,
        form,
        act,
        title=title,
        about=report.name,
        shown=form.shown,
        button=title,
        destroys=True,
        back=back,
    )


@for_officials
def original(request: HttpRequest, pk: int) -> HttpResponse:
    upload = own_report(request, pk, to_read=True).upload
    if upload is None or upload.data is None:
        raise Http404
    return download(upload.name, bytes(upload.data))
