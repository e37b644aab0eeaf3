"""Reading a program's file: in its request, or as a job of the token's maker."""

from datetime import timedelta
from hashlib import sha256

from django.core.files import File
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.throttle import throttle
from federation.acts import Actor
from federation.background.acts import ask_for, jobs_for
from federation.background.kinds import Values, done, long_work
from federation.background.pages import in_request
from federation.models import Job
from federation.web.forms import contents
from tournaments.models import ProgramToken, Report
from tournaments.programs.acts import results
from tournaments.programs.acts.tokens import program_with
from tournaments.programs.errors import CodedError, as_too_many
from tournaments.programs.origin import report_of_file
from tournaments.readers import MAX_BYTES

FILES_PER_HOUR = 60  # for one event. Each is kept for good, and a program that has gone wrong never tires.


@long_work(gettext_noop("Reading the results"))
def upload(
    _by: Actor, token: ProgramToken, file: "File[bytes]", name: str, covers: str, checksum: str
) -> Values:
    """The actor is the token's program, whoever owns the job. `checksum` lets `take_file` know the job."""
    report = results.post_results(token, name, contents(file, MAX_BYTES), covers)
    return done(reverse("events:report", args=[report.pk])) | {"report": report.pk}


def job_of(token: ProgramToken) -> Job | None:
    return Job.objects.asked_for().filter(key=token.job).first()


def take_file(token: ProgramToken, name: str, data: bytes, covers: str) -> Report | None:
    """Return the file's report, or None while a job reads it."""
    event, by, checksum = token.event, program_with(token), sha256(data).hexdigest()
    work = upload(token=token, file=ContentFile(data, name), name=name, covers=covers, checksum=checksum)
    if (job := job_of(token)) and job.state not in Job.ENDED:
        if job in jobs_for(by, work):
            return None
        # Otherwise the older file might be stored last, and replace this one.
        raise CodedError(
            "still_reading", _("The file before is still being read. Try again when it is done.")
        )
    _note_job(token, "")
    if report := report_of_file(event, checksum, covers):
        return report
    # The act checks these two again. Here they are answered at once, even for a large file.
    results.chosen_covers(event, covers)
    results.refuse_to_replace_persons_work(event)
    with as_too_many():
        throttle("files from programs", str(event.pk), FILES_PER_HOUR, timedelta(hours=1))
    if outcome := in_request(by, work):
        return event.reports.get(pk=outcome["report"])
    _note_job(token, ask_for(by, work, about=event.name, page=reverse("events:event", args=[event.pk])).key)
    return None


def _note_job(token: ProgramToken, key: str) -> None:
    if token.job != key:
        token.job = key
        token.save(update_fields=["job"])
