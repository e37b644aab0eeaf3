"""Loading a recognised list in short transactions, and deleting it."""

import hashlib
import time
from datetime import date, timedelta
from functools import partial
from typing import IO

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, change, locked, require_officer
from federation.background.plans import plan_and_store
from federation.background.progress import progress
from federation.database.bulk import in_batches, insert_rows
from federation.office.current import latest_plausible_time, the_office, today
from federation.rulebooks.months import add_months
from federation.web.wording import month_in_words
from players.models import RecognisedEntry, RecognisedList
from players.models.recognised import SPEEDS
from players.recognised.files import MAX_BYTES, open_list
from players.recognised.lookup import name_key
from players.recognised.rows import RecognisedRow
from players.recognised.sources import source_of, spelling_in_use

Source, State = RecognisedList.Source, RecognisedList.State
MAX_PLAYERS = 5_000_000
# The pause between two full batches. Writers that wait for SQLite retry at this interval.
PAUSE_SECONDS = 0.1
BATCH_ROWS = 10_000
ABANDONED_AFTER = timedelta(minutes=15)


def check_list(
    by: Actor, file: IO[bytes], name: str, month: date, speed: str = "", source_name: str = ""
) -> None:
    """Refuse at once a file that does not begin like a list. A table can only be read whole, so it waits."""
    require_officer(by)
    if file.seek(0, 2) > MAX_BYTES:
        raise ActError(_("A list may be at most %(size)s MB.") % {"size": MAX_BYTES // 2**20})
    if month > add_months(today(), 1):
        raise ActError(
            _("The list of %(month)s cannot have been published yet. Check the month.")
            % {"month": month_in_words(month)}
        )
    with open_list(file, name, month, speed, source_of(source_name)) as opened:
        if opened.source != Source.OTHER and next(opened.rows, None) is None:
            raise ActError(_("This file has no players."))


def load_list(
    by: Actor, file: IO[bytes], name: str, month: date, speed: str = "", source_name: str = ""
) -> RecognisedList:
    """The rows go in by short transactions, under a list that nothing uses until the last one."""
    check_list(by, file, name, month, speed, source_name)
    sha256 = _sha256(file)
    size, speeds = file.seek(0, 2) or 1, set[str]()
    with open_list(file, name, month, speed, source_of(source_name), the_office().code_page) as opened:
        loading = RecognisedList.objects.create(
            source=opened.source,
            source_name=spelling_in_use(source_name) if opened.source == Source.OTHER else "",
            month=month,
            file_name=name[-200:],
            sha256=sha256,
        )
        try:
            for rows in in_batches(opened.rows):
                progress(gettext_noop("Reading the file"), 90 * file.tell() // size)
                _store_batch(loading, rows)
                speeds.update(speed for speed in SPEEDS if any(getattr(row, speed) for row in rows))
            if not speeds:
                raise ActError(_("Nobody in this file has a rating."))
            loading.left_out = opened.left_out
            plan_and_store(
                lambda: partial(_complete, by, loading, [each for each in SPEEDS if each in speeds])
            )
        except ActError:
            RecognisedList.objects.filter(pk=loading.pk).update(state=State.DELETED)
            raise
    return RecognisedList.objects.get(pk=loading.pk)


def _sha256(file: IO[bytes]) -> str:
    file.seek(0)
    digest = hashlib.sha256()
    for chunk in iter(partial(file.read, 2**20), b""):
        digest.update(chunk)
    return digest.hexdigest()


def _store_batch(loading: RecognisedList, rows: list[RecognisedRow]) -> None:
    loading.players += len(rows)
    if loading.players > MAX_PLAYERS:
        raise ActError(_("A list may have at most %(most)s players.") % {"most": MAX_PLAYERS})
    values = [(loading.pk, name_key(row.name), *row) for row in rows]
    with transaction.atomic():
        _go_on_loading(loading)
        insert_rows(RecognisedEntry, ("listed_in_id", "name_key", *RecognisedRow._fields), values)
    if len(rows) >= BATCH_ROWS:
        time.sleep(PAUSE_SECONDS / 2)  # Reading the next batch takes the other half.


def _go_on_loading(loading: RecognisedList) -> None:
    """Keep `sweep` away for a while longer, unless it has already taken the list for abandoned."""
    row = RecognisedList.objects.filter(pk=loading.pk, state=State.LOADING)
    if not row.update(loaded_at=timezone.now(), players=loading.players):
        raise ActError(_("The loading was interrupted for too long. Load the file again."))


def _complete(by: Actor, recognised: RecognisedList, speeds: list[str]) -> None:
    """Put the list in use. For these speeds it replaces earlier lists of the same source and month."""
    locked(the_office())  # Only one list is completed at a time.
    _go_on_loading(recognised)
    if recognised.source_name:  # Another spelling may have come into use while this list was loading.
        recognised.source_name = spelling_in_use(recognised.source_name)
    of_source = RecognisedList.objects.filter(source=recognised.source, source_name=recognised.source_name)
    for earlier in of_source.filter(month=recognised.month, state=State.READY):
        if left := [speed for speed in earlier.speeds if speed not in speeds]:
            change(by, gettext_noop("Recognised list replaced"), earlier, speeds=left)
        else:
            _take_out_of_use(by, gettext_noop("Recognised list replaced"), earlier, State.REPLACED)
    recognised.state, recognised.speeds = State.READY, speeds
    recognised.save(update_fields=["state", "speeds", "source_name", "left_out"])
    audit(by, gettext_noop("Recognised list loaded"), recognised, players=recognised.players)


@transaction.atomic
def delete_list(by: Actor, recognised: RecognisedList) -> None:
    """Take the list out of use at once. `sweep` removes its rows later."""
    require_officer(by)
    _take_out_of_use(by, gettext_noop("Recognised list deleted"), locked(recognised), State.DELETED)


def _take_out_of_use(by: Actor, act: str, recognised: RecognisedList, state: str) -> None:
    RecognisedList.objects.filter(pk=recognised.pk).update(speeds=[])
    change(by, act, recognised, state=state)


def sweep() -> None:
    """Remove the rows that no list needs any more. A cancelled or killed load leaves some."""
    lists = RecognisedList.objects.all()
    lately = timezone.now() - ABANDONED_AFTER, latest_plausible_time()
    if (abandoned := lists.filter(state=State.LOADING).exclude(loaded_at__range=lately)).exists():
        abandoned.update(state=State.DELETED)
    for recognised in lists.exclude(state__in=[State.LOADING, State.READY]):
        batch = RecognisedEntry.objects.filter(pk__in=recognised.entries.values("pk")[:BATCH_ROWS])
        while recognised.entries.exists():
            deleted, _by_model = batch.delete()
            time.sleep(PAUSE_SECONDS * deleted / BATCH_ROWS)
