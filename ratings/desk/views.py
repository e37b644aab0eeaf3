"""The admin's first page: everything that waits for the officer."""

from datetime import date

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.acts import ActError
from federation.background import mail
from federation.background.jobs import MAIL_JOB, is_alive
from federation.backups.automatic import last_backup
from federation.models import Job, RatingList
from federation.office.current import today
from federation.web.pages import for_officers, for_staff, press, user_of
from federation.web.shown import seen_in
from players.models import PrivacyQuestion, RecognisedList
from players.register.acts import taking_in
from ratings.desk.reports import events_and_reports
from ratings.models import Complaint, Period, Run
from ratings.release.acts import next_period, reason_to_wait
from ratings.release.wrong_clock import released_in_the_future, too_many_due
from tournaments.admission.facts import first_sent_on
from tournaments.fide.forwarding import due_to_forward
from tournaments.models import Report
from tournaments.review.acts import reports

ROWS_PER_SECTION = 50
REFUSED_MAILS_SHOWN = 5


@for_staff
def desk(request: HttpRequest) -> HttpResponse:
    now = today()
    undecided = Complaint.objects.filter(state__in=[Complaint.State.OPEN, Complaint.State.APPEALED])
    context = {
        "title": _("Desk"),
        "today": now,
        "lists": [_next_list(rating_list) for rating_list in RatingList.objects.all()],
        "alarms": [
            (each, too_many_due(each), released_in_the_future(each), reason_to_wait(each))
            for each in RatingList.objects.all()
        ],
        **events_and_reports(user_of(request), ROWS_PER_SECTION),
        "complaints": undecided.select_related("player").order_by("filed_on", "pk")[:ROWS_PER_SECTION],
        "privacy_questions": PrivacyQuestion.objects.select_related("player").order_by("-pk")[
            :ROWS_PER_SECTION
        ],
        "take_ins": taking_in.on_the_desk()[:ROWS_PER_SECTION],
        "unfinished": _unfinished_corrections()[:ROWS_PER_SECTION],
        "to_forward": due_to_forward()[:ROWS_PER_SECTION],
        "lists_to_reload": RecognisedList.objects.filter(
            lacks_fide_column=True, state=RecognisedList.State.READY
        ),
        "unrated_guests": Report.objects.approved()
        .filter(used_unrated_marker=True)
        .order_by("-pk")[:ROWS_PER_SECTION],
        **_background_status(),
    }
    return render(request, "ratings/desk/desk.html", context)


def _unfinished_corrections() -> QuerySet[Report]:
    """Drafts that would take the place of an approved report."""
    approved = Report.objects.approved().filter(event=OuterRef("event"), part=OuterRef("part"))
    return Report.objects.filter(Exists(approved), state=Report.State.DRAFT).order_by("pk")


def _next_list(rating_list: RatingList) -> tuple[RatingList, Period | None, int]:
    """The list, its next period, and the days left until that period's closing day."""
    if not rating_list.next_month:
        return rating_list, None, 0
    period = next_period(rating_list)
    return rating_list, period, (period.closing_day - today()).days


def _background_status() -> dict[str, object]:
    last_run = Job.objects.filter(key=MAIL_JOB).values_list("finished_at", flat=True).first()
    return {
        "last_run": last_run,
        "job_is_alive": is_alive(),
        "checked": [run for rating_list in RatingList.objects.all() if (run := _last_checked(rating_list))],
        "failed_jobs": Job.objects.exclude(error=""),
        **_backup_status(),
        "makes_backups": not settings.DEMO,
        "has_mail_server": bool(settings.MAIL_SERVER),
        "mail_waiting": mail.waiting().count(),
        "mail_failure": mail.waiting().exclude(error="").first(),
        "mail_refused": mail.refused()[:REFUSED_MAILS_SHOWN],
        "mail_refused_count": mail.refused().count(),
    }


def _backup_status() -> dict[str, object]:
    try:
        return {"backup": last_backup()}
    except ActError as error:
        return {"storage_error": error}


def _last_checked(rating_list: RatingList) -> Run | None:
    """The newest current run in which the check found differences, or else the latest list's run."""
    runs = (
        Run.objects.filter(pk__in=rating_list.periods.values("run"))
        .defer("inputs")
        .order_by("-period__month")
    )
    return runs.exclude(differences=[]).first() or runs.first()


@for_officers
@require_POST
def send_refused_again(request: HttpRequest) -> HttpResponse:
    done = _("The refused mail will be tried again.")
    return press(request, lambda: mail.send_refused_again(user_of(request)), done, reverse("desk"))


@for_officers
@require_POST
def approve(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    done = _("“%(name)s” is approved.") % {"name": report.name}
    # If the report was in time but its list is already out, offer to rate it in that list.
    in_time = (first_sent_on(report) or date.max) <= report.event.rulebook.report_due(report.last_day)
    then = reverse("own_month", args=[pk]) if report.missed_month and in_time else reverse("desk")
    pages = then, reverse("desk-events:report", args=[pk])
    return press(
        request, lambda: reports.approve_report(user_of(request), report, seen_in(request)), done, *pages
    )
