"""Workbooks that are too large for a request."""

from hashlib import sha256
from tempfile import TemporaryFile

from django.core.files import File
from django.utils.translation import gettext_noop

from federation.acts import Actor
from federation.background.kinds import Values, Work, long_work
from federation.background.progress import progress
from federation.models import AuditEntry
from federation.office.current import today
from players.models import Player, RecognisedList
from ratings.exports.formats import ListFile
from ratings.exports.rows import Extract
from ratings.exports.tables import Table
from ratings.lists.selection import Selection
from ratings.models import Edition

ROWS_PER_STEP = 2000


def work_for(wanted: ListFile) -> Work:
    part: Values = {}
    if extract := wanted.extract:
        part = {
            "edition": extract.listed,
            "selection": vars(extract.selection),
            "for_official": extract.for_official,
        }
    return workbook(kind=wanted.kind, part=part, stamp=_stamp())


@long_work(gettext_noop("Your file is being prepared"))
def workbook(by: Actor, kind: str, part: Values, stamp: str) -> "File[bytes]":
    """The `stamp` of the office's state only keeps the file from being served after a change."""
    extract = Extract(part["edition"], Selection(**part["selection"]), part["for_official"]) if part else None
    wanted, file = ListFile(kind, extract), TemporaryFile()  # noqa: SIM115 The runner closes it.
    most = extract.listed.listed if extract else Player.objects.count()
    wanted.write(_with_progress(wanted.table(), most), file)
    return File(file)


def _with_progress(table: Table, most: int) -> Table:
    for count, row in enumerate(table):
        if not count % ROWS_PER_STEP:
            progress(gettext_noop("Writing the file"), min(95, 95 * count // max(1, most)))
        yield row


def _stamp() -> str:
    # Ignore acts on events and reports: they never stop in a large office, and remove no name from a list.
    acts = AuditEntry.objects.exclude(subject__startswith="event ").exclude(subject__startswith="report ")
    # The newest entry alone is not enough, because a slow transaction commits its entry after later ones.
    recent = list(acts.order_by("-pk").values_list("pk", flat=True)[:1000])
    recognised = list(RecognisedList.objects.filter(state=RecognisedList.State.READY).values_list("pk"))
    state = today(), recent, recognised, Edition.objects.values_list("pk").first()
    return sha256(repr(state).encode()).hexdigest()
