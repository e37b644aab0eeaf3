"""The admin's first page: everything that waits for the officer."""

from datetime import date

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.background import mail
from federation.models import Mail, RatingList
from federation.office.current import today
from federation.rulebooks.findings import PASSED
from federation.web.pages import bind, for_officers, for_staff, form_page, press, user_of
from federation.web.shown import seen_in
from players.models import PrivacyQuestion, RecognisedList
from players.officials.invitations import not_invited
from players.register.acts import taking_in
from ratings.corrections.births import wrong_ks
from ratings.desk.checks import office_checks
from ratings.desk.first_steps import first_steps, is_new_office, next_of
from ratings.desk.lists import next_list
from ratings.desk.main_step import main_step
from ratings.desk.reports import events_and_reports
from ratings.lists.sending import unsent_rankings
from ratings.models import Complaint
from tournaments.admission.facts import first_sent_on
from tournaments.fide.duties import deals_with_fide, duties
from tournaments.models import Report
from tournaments.review.acts import reports
from tournaments.review.acts.disagreements import open_disagreements

ROWS_PER_SECTION = 50
GIVEN_UP_MAILS_SHOWN = 5


@for_staff
def desk(request: HttpRequest) -> HttpResponse:
    now = today()
    context = {
        "title": _("Desk"),
        "today": now,
        "lists": [next_list(rating_list) for rating_list in RatingList.objects.all()],
        **events_and_reports(user_of(request), ROWS_PER_SECTION),
        "complaints": _complaints()[:ROWS_PER_SECTION],
        "privacy_questions": PrivacyQuestion.objects.select_related("player").order_by("-pk")[
            :ROWS_PER_SECTION
        ],
        "not_invited": not_invited().count(),
        "take_ins": taking_in.on_the_desk()[:ROWS_PER_SECTION],
        "disagreements": open_disagreements()[:ROWS_PER_SECTION],
        "wrong_ks": wrong_ks(),
        "left_behind": Report.objects.approved().exclude(outdated_by=None).order_by("pk")[:ROWS_PER_SECTION],
        "unfinished": Report.objects.unfinished_corrections()[:ROWS_PER_SECTION],
        "fide": duties() if deals_with_fide() else None,
        "lists_to_reload": RecognisedList.objects.filter(
            lacks_fide_column=True, state=RecognisedList.State.READY
        ),
        "unrated_guests": Report.objects.approved()
        .filter(used_unrated_marker=True)
        .order_by("-pk")[:ROWS_PER_SECTION],
        "unsent_rankings": unsent_rankings(),
        **_first_steps(),
        **_checks(),
    }
    context["main_step"] = main_step(user_of(request), context)
    return render(request, "ratings/desk/desk.html", context)


def _complaints() -> QuerySet[Complaint]:
    undecided = Q(state__in=[Complaint.State.OPEN, Complaint.State.APPEALED])
    waiting = Complaint.objects.filter(undecided | Q(outcome=Complaint.Outcome.DUE))
    return waiting.select_related("player").order_by("filed_on", "pk")


def _first_steps() -> dict[str, object]:
    if not is_new_office():
        return {}
    steps = first_steps()
    return {"first_steps": steps, "next_step": next_of(steps)}


def _checks() -> dict[str, object]:
    checks = office_checks()
    # With no server nothing is tried, and one of the checks says so.
    given_up = mail.given_up() if settings.MAIL_SERVER else Mail.objects.none()
    return {
        "open_checks": [check for check in checks if check.outcome != PASSED],
        "passed_checks": [check for check in checks if check.outcome == PASSED],
        "given_up": given_up[:GIVEN_UP_MAILS_SHOWN],
        "given_up_count": given_up.count(),
    }


@for_officers
@require_POST
def send_mail_again(request: HttpRequest) -> HttpResponse:
    done = _("The mail will be tried again.")
    return press(request, lambda: mail.send_again(user_of(request)), done, reverse("desk"))


@for_officers
def delete_given_up_mail(request: HttpRequest) -> HttpResponse:
    def delete(form: forms.Form) -> str:
        mail.delete_given_up(user_of(request), seen_in(request))
        messages.success(request, _("The mail is deleted."))
        return reverse("desk")

    context = {
        "title": _("Delete the undelivered mail"),
        "intro": _("Nobody has received this mail. Deleting it cannot be undone."),
        "shown": mail.shown_as_given_up(),
    }
    return form_page(request, bind(request, forms.Form), delete, "ratings/desk/delete_mail.html", **context)


@for_officers
@require_POST
def approve(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    done = _("“%(name)s” is approved.") % {"name": report.name}
    # If its own list is out, offer that list for a report that was in time or was withdrawn from it.
    in_time = (first_sent_on(report) or date.max) <= report.event.rulebook.report_due(report.last_day)
    month = report.missed_month
    was_withdrawn = report.event.reports.filter(state=Report.State.WITHDRAWN, month=month).exists()
    then = reverse("own_month", args=[pk]) if month and (in_time or was_withdrawn) else reverse("desk")
    pages = then, reverse("desk-events:report", args=[pk])
    return press(
        request, lambda: reports.approve_report(user_of(request), report, seen_in(request)), done, *pages
    )
