"""Where a report came from: which file, and whether a program or a person brought it."""

from django.db.models import Q

from federation.acts import subject_of
from federation.models import AuditEntry
from tournaments.models import Event, Report
from tournaments.reports.drafts import draft_to_be_discarded
from tournaments.reports.parts import LAST_PART
from tournaments.reports.versions import sent_before


def report_of_file(event: Event, checksum: str, covers: str) -> Report | None:
    """The draft or sent version that this file has given already.

    One file may rightly correct an earlier part and then bring a new one, so it matters what it covers.
    """
    unused = Q(state=Report.State.REPLACED, sent_on=None)
    same = event.reports.filter(upload__sha256=checksum).exclude(unused).order_by("-version")
    return next((each for each in same if not covers or covers in _covers_of(each)), None)


def _covers_of(report: Report) -> set[str]:
    """A new part is known by its number too, once it has one."""
    if not report.part:
        return {report.scope}
    uploaded = report.event.reports.filter(upload=report.upload_id).earliest("version")
    if sent_before(uploaded):
        return {str(report.part)}
    return {str(report.part), LAST_PART if report.ends_event else report.scope}


def files_from_programs(event: Event) -> set[int]:
    """The keys of the uploads that programs posted, unless a person has added players to their report."""
    reports = event.reports.values_list("pk", "upload")
    uploads = {subject_of(Report(pk=key)): upload for key, upload in reports if upload}
    entries = list(AuditEntry.objects.filter(subject__in=uploads).only("subject", "kind", "act"))
    posted = {uploads[each.subject] for each in entries if each.kind == AuditEntry.Kind.PROGRAM}
    return posted - {uploads[each.subject] for each in entries if each.act == "Players added"}


def is_from_program(report: Report) -> bool:
    return report.upload_id in files_from_programs(report.event)


def is_persons_work(draft: Report) -> bool:
    """Whether a person began or changed the draft. Who is who does not count: the next version recalls it."""
    by_people = AuditEntry.objects.filter(subject=subject_of(draft)).exclude(kind=AuditEntry.Kind.PROGRAM)
    return (
        not is_from_program(draft)
        or by_people.exclude(act="Players identified").exists()
        or draft_to_be_discarded(draft.event, for_upload=True) is not None
    )
