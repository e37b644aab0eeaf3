"""An event's results in words for a program."""

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.models import Job
from federation.web.wording import say
from tournaments.models import ProgramToken, Report
from tournaments.programs import schemas
from tournaments.programs.acts.tokens import program_with
from tournaments.programs.jobs import job_of
from tournaments.programs.names import without_withheld
from tournaments.programs.origin import is_from_program
from tournaments.programs.sending import fingerprint_of, needs
from tournaments.reports.drafts import refresh_if_open
from tournaments.reports.parts import cover_choices
from tournaments.reports.preview import Preview
from tournaments.review.checked import Checked


def results(token: ProgramToken, report: Report | None = None) -> schemas.Results:
    """With no `report`, the latest. But that is not shown in place of a file which a job has not stored."""
    event, reading = token.event, _reading(job_of(token))
    in_use = list(event.reports.exclude(state=Report.State.REPLACED).order_by("version"))
    if report is None and in_use and not reading:
        report = in_use[-1]
    return schemas.Results(
        event=event.pk,
        name=event.name,
        page=_page("events:event", event.pk),
        covers=[schemas.Cover(key=key, text=text) for key, text in cover_choices(event)],
        reading=reading,
        report=_checked(token, refresh_if_open(report)) if report else None,
        versions=[_version(each) for each in in_use],
    )


def _page(name: str, key: int) -> str:
    return settings.SITE_URL + reverse(name, args=[key])


def _reading(job: Job | None) -> schemas.Reading | None:
    if job is None or job.state == Job.State.DONE:
        return None
    if job.state not in Job.ENDED:
        return schemas.Reading(state="running", percent=job.percent, causes=[])
    return schemas.Reading(
        state="refused", percent=job.percent, causes=job.refusal or [_("The job is cancelled.")]
    )


def _version(report: Report) -> schemas.Version:
    plain = {name: getattr(report, name) for name in ("version", "part", "state")}
    note = without_withheld(report.event)(report.note) if report.note else None
    return schemas.Version(**plain, note=note, page=_page("events:report", report.pk))


def _checked(token: ProgramToken, report: Report) -> schemas.CheckedVersion:
    answer = schemas.CheckedVersion(**dict(_version(report)), from_program=is_from_program(report))
    checked = Checked(Preview(report))
    if report.state == Report.State.DRAFT:
        answer.needs = [
            schemas.Need.model_validate(each._asdict()) for each in needs(program_with(token), checked)
        ]
        answer.can_send, answer.fingerprint = not answer.needs, fingerprint_of(report)
    # What a person brought may name players whom the program does not know.
    if answer.from_program and report.upload:
        answer.sha256, answer.remarks = report.upload.sha256, report.warnings
        answer.findings = _findings(checked)
        answer.unmatched = [
            schemas.Unmatched(number=each.number, name=each.name)
            for each in checked.preview.participants
            if not each.is_identified
        ]
    return answer


def _findings(checked: Checked) -> list[schemas.Finding]:
    hide = without_withheld(checked.report.event)
    return [
        schemas.Finding.model_validate(
            {
                "check": each.finding.check,
                "outcome": each.outcome,
                "article": each.finding.article or None,
                "text": hide(say(each.finding.message)),
                "remedy": hide(say(each.finding.remedy)) if each.finding.remedy else None,
            }
        )
        for each in checked.verdicts
    ]
