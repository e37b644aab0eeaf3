"""The officer's decisions on a report."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from federation.fields import ReasonField
from federation.pages import bind, for_officers, form_page, press, user_of
from tournaments import review
from tournaments.models import Report


class NoteForm(forms.Form):
    note = ReasonField(label=_("What must be mended?"))


class ExceptionForm(forms.Form):
    reason = ReasonField(label=_("Reason"))
    by_board = forms.BooleanField(label=_("The board decided it"), required=False)


@for_officers
@require_POST
def approve(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    done = _("“%(name)s” is approved.") % {"name": report.name}
    pages = reverse("admin:index"), reverse("desk-events:report", args=[pk])
    return press(request, lambda: review.approve_report(user_of(request), report), done, *pages)


@for_officers
def send_back(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)

    def act(form: NoteForm) -> str:
        review.return_report(user_of(request), report, **form.cleaned_data)
        messages.success(request, _("“%(name)s” is back with its arbiter.") % {"name": report.name})
        return reverse("admin:index")

    form = bind(request, NoteForm)
    return form_page(
        request, form, act, title=_("Return the report"), about=report.name, button=_("Return it")
    )


@for_officers
def exception(request: HttpRequest, pk: int, check: str) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)

    def act(form: ExceptionForm) -> str:
        review.grant_exception(user_of(request), report.event, check[:30], **form.cleaned_data)
        return reverse("desk-events:report", args=[pk])

    form = bind(request, ExceptionForm)
    return form_page(
        request, form, act, title=_("Grant an exception"), about=report.name, button=_("Grant it")
    )
