"""Whether the office's automatic work is in order, and what to do where it is not."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.background import mail
from federation.background.jobs import MAIL_JOB, is_alive
from federation.backups.automatic import last_backup
from federation.models import Job, RatingList
from federation.rulebooks.findings import FAILED, PASSED, WARNING
from ratings.desk.first_steps import is_new_office
from ratings.models import Run

TO_COME = "to-come"  # neither good nor bad yet


class Check(NamedTuple):
    outcome: str
    text: str
    remedy: str = ""
    details: Sequence[str] = ()  # for the administrator, untranslated


def office_checks() -> list[Check]:
    """The gravest first."""
    checks = [_schedule(), *_recomputations(), *_backup(), *_failed_jobs(), *_mail()]
    return sorted(checks, key=lambda check: [FAILED, WARNING, TO_COME, PASSED].index(check.outcome))


def _time(moment: datetime) -> dict[str, str]:
    return {"time": date_format(localtime(moment), "DATETIME_FORMAT")}


def _if_it_stays() -> str:
    return _("This happens by itself. If it is still here tomorrow, tell your administrator.")


def _schedule() -> Check:
    last_run = Job.objects.filter(key=MAIL_JOB).values_list("finished_at", flat=True).first()
    remedy = _("Until it runs, no list comes out by itself and no backup is made. Tell your administrator.")
    if last_run and is_alive():
        return Check(PASSED, _("The automatic work is running. It last ran on %(time)s") % _time(last_run))
    if last_run:
        text = _("The automatic work has stopped. It last ran on %(time)s") % _time(last_run)
        return Check(FAILED, text, remedy)
    text = _("The automatic work has not started yet.")
    return Check(TO_COME, text, _if_it_stays()) if is_new_office() else Check(FAILED, text, remedy)


def _recomputations() -> Iterator[Check]:
    for run in filter(None, map(_last_checked, RatingList.objects.all())):
        values = {"period": run.period}
        if run.differences:
            remedy = _("Stored data may be damaged. Put the next list on hold, and tell your administrator.")
            yield Check(
                FAILED,
                _("%(period)s was computed again as a check, and differs:") % values,
                remedy,
                run.differences,
            )
        elif run.verified_at:
            yield Check(PASSED, _("%(period)s was checked, and no differences were found.") % values)
        else:
            yield Check(TO_COME, _("%(period)s has not been checked yet.") % values, _if_it_stays())


def _last_checked(rating_list: RatingList) -> Run | None:
    """The newest current run in which the check found differences, or else the latest list's run."""
    runs = (
        Run.objects.filter(pk__in=rating_list.periods.values("run"))
        .defer("inputs")
        .order_by("-period__month")
    )
    return runs.exclude(differences=[]).first() or runs.first()


def _backup() -> Iterator[Check]:
    try:
        backup = last_backup()
    except ActError as error:
        yield Check(FAILED, str(error), _("No backup can be made. Tell your administrator."))
        return
    if backup:
        text = _("The last automatic backup was made on %(time)s") % _time(backup.made_at)
        remedy = _("That is too long ago. Tell your administrator.")
        yield Check(FAILED, text, remedy) if backup.is_old else Check(PASSED, text)
    elif not settings.DEMO:
        outcome = TO_COME if is_new_office() else WARNING
        yield Check(outcome, _("No automatic backup has been made yet."), _if_it_stays())


def _failed_jobs() -> Iterator[Check]:
    for job in Job.objects.exclude(error=""):
        remedy = _("If it is still here in an hour, send this message to your administrator.")
        yield Check(FAILED, _("A job failed, and will be tried again:"), remedy, [f"{job.key}: {job.error}"])


def _mail() -> Iterator[Check]:
    """Mail that is no longer tried has buttons, and so a template of its own."""
    values = {"count": mail.waiting().count()}
    if not settings.MAIL_SERVER:
        remedy = _("Pass on what matters from the outbox yourself, or ask your administrator to set up mail.")
        yield Check(WARNING, _("No mail server is set, so this office sends no mail."), remedy)
    elif failure := mail.waiting().exclude(error="").first():
        remedy = _("The office keeps trying. If it is still here in an hour, tell your administrator.")
        yield Check(FAILED, _("Mail is not going out. Waiting: %(count)s.") % values, remedy, [failure.error])
    elif not mail.given_up().exists():
        yield Check(PASSED, _("The outbox has no failed mail. Waiting: %(count)s.") % values)
