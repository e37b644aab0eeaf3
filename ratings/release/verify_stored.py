"""The part of `verify` that recomputes nothing. It checks that stored rows are present and unchanged."""

from collections.abc import Iterator
from hashlib import sha256

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import subject_of
from federation.database.bulk import plain_rows
from federation.models import AuditEntry
from players.models import Player
from ratings.models import Edition, Period, Run
from ratings.release.digests import digest_of, digests_except_entries
from ratings.release.storing import ALL_CALCULATION_COLUMNS, ALL_ENTRY_COLUMNS
from tournaments.models import Game, Participant, Report, Upload

PART_NAMES = {
    "entries": gettext_noop("its entries or their clubs"),
    "release": gettext_noop("its number, its run or the time of its release"),
    "counts": gettext_noop("its counts of players"),
    "notable": gettext_noop("its top gains or newcomers"),
    "titled": gettext_noop("its titled players without a rating"),
    "revisions": gettext_noop("its revisions"),
    "corrections": gettext_noop("the corrections behind it"),
    "inputs": gettext_noop("its inputs"),
    "calculations": gettext_noop("its calculations"),
}


def changed_editions(period: Period) -> Iterator[str]:
    editions = list(Edition.with_withdrawn.filter(period=period).order_by("number"))
    numbers = {edition.number for edition in editions}
    for number in sorted(set(range(1, max(numbers, default=0))) - numbers):
        yield _("edition %(number)s is missing") % {"number": number}
    newest = [edition.pk for edition in editions if not edition.withdrawn_at][-1:]
    if newest and newest != [period.edition_id]:
        yield _("the month does not lead to its newest edition")
    subjects = list(map(subject_of, editions))
    taken_back = AuditEntry.objects.filter(subject__in=subjects, after__has_key="withdrawn_at")
    recorded = set(taken_back.values_list("subject", flat=True))
    for edition in editions:
        if bool(edition.withdrawn_at) != (subject_of(edition) in recorded):
            text = _("edition %(number)s: it and the audit trail disagree on whether it is withdrawn")
            yield text % {"number": edition.number}
        entries = plain_rows(edition.entries.order_by("position").values_list(*ALL_ENTRY_COLUMNS))
        now = {"entries": digest_of(entries)} | digests_except_entries(edition)
        yield from _changed(_("edition %(number)s") % {"number": edition.number}, edition, now)
    for run in period.runs.order_by("pk").iterator(1):
        calculations = plain_rows(run.calculations.order_by("number").values_list(*ALL_CALCULATION_COLUMNS))
        now = {"inputs": digest_of([(run.inputs,)]), "calculations": digest_of(calculations)}
        yield from _changed(_("run %(number)s") % {"number": run.pk}, run, now)


def _changed(subject: str, row: Edition | Run, now: dict[str, str]) -> Iterator[str]:
    stored = row.digests if isinstance(row.digests, dict) else {}
    for name, digest in now.items():
        if stored.get(name) != digest:
            yield _("%(subject)s: changed since its release: %(part)s") % {
                "subject": subject,
                "part": _(PART_NAMES[name]),
            }


def missing_participants(reports: list[int]) -> Iterator[str]:
    for report in reports:
        present = set(Participant.objects.filter(report=report).values_list("number", flat=True))
        sides = {
            side for game in Game.objects.filter(report=report).values_list("white", "black") for side in game
        }
        for number in sorted(side for side in sides - present if side):
            yield _("report %(report)s: participant %(number)s is missing") % {
                "report": report,
                "number": number,
            }


def changed_uploads(reports: QuerySet[Report]) -> Iterator[str]:
    for upload in Upload.objects.filter(pk__in=reports.values("upload")).order_by("pk").iterator(20):
        is_erased = upload.data is None and upload.name == Player.ERASED
        if not is_erased and sha256(upload.data or b"").hexdigest() != upload.sha256:
            report = reports.filter(upload=upload).earliest("pk")
            yield _("report %(report)s: its uploaded file has changed") % {"report": report.pk}
