"""Receiving a recognised list, loading it in short transactions, and deleting it."""

import time
from collections.abc import Callable
from datetime import date
from pathlib import Path
from shutil import copyfileobj
from typing import IO
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import SYSTEM, ActError, Actor, audit, change, locked, require_officer
from federation.database.bulk import in_batches, insert_rows
from federation.office.current import the_office, today
from federation.rulebooks.months import add_months
from federation.web.wording import month_in_words
from players.models import RecognisedEntry, RecognisedList
from players.models.recognised import SPEEDS
from players.recognised.files import MAX_BYTES, open_list
from players.recognised.lookup import name_key
from players.recognised.rows import RecognisedRow

State = RecognisedList.State
MAX_PLAYERS = 5_000_000
# The pause between two full batches. Writers that wait for SQLite retry at this interval.
PAUSE_SECONDS = 0.1
BATCH_ROWS = 10_000


def spool_of(recognised: RecognisedList) -> Path:
    return Path(settings.HOME) / "recognised" / recognised.spool


def receive_list(by: Actor, file: IO[bytes], file_name: str, month: date, speed: str = "") -> RecognisedList:
    """Keep the file for `load_list`. A file that does not begin like a list fails at once."""
    require_officer(by)
    if file.seek(0, 2) > MAX_BYTES:
        raise ActError(_("A list may be at most %(size)s MB.") % {"size": MAX_BYTES // 2**20})
    if month > add_months(today(), 1):
        raise ActError(_("The list of %(month)s cannot be out yet.") % {"month": month_in_words(month)})
    recognised = RecognisedList(spool=uuid4().hex)
    path = spool_of(recognised)
    try:
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as spool:
            file.seek(0)
            copyfileobj(file, spool)
        with path.open("rb") as kept, open_list(kept, file_name, month, speed) as opened:
            if next(opened.rows, None) is None:
                raise ActError(_("This file has no players."))
        recognised.speed = opened.speed
        values = {"source": opened.source, "month": month, "file_name": file_name[-200:]}
        with transaction.atomic():
            change(by, gettext_noop("Recognised list received"), recognised, **values)
    except BaseException as error:
        path.unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise ActError(
                _("The file could not be stored: %(error)s") % {"error": error.strerror}
            ) from error
        raise
    return recognised


def load_waiting() -> None:
    """The background job: load every waiting list, then clean up."""
    for recognised in RecognisedList.objects.filter(state=State.LOADING).order_by("pk"):
        load_list(recognised)
    sweep()


def load_list(recognised: RecognisedList, progress: Callable[[int], object] = lambda percent: None) -> None:
    """Load a received list, resuming where a killed run stopped. Concurrent runs store each row once."""
    path, done, speeds = spool_of(recognised), 0, set[str]()
    try:
        size = path.stat().st_size
        with path.open("rb") as file, open_list(file, "", recognised.month, recognised.speed) as opened:
            for rows in in_batches(opened.rows):
                if done + len(rows) > MAX_PLAYERS:
                    raise ActError(_("A list may have at most %(most)s players.") % {"most": MAX_PLAYERS})
                # The reader closes the file when it reaches the end.
                percent = 99 if file.closed else 99 * file.tell() // size
                if not _store_batch(recognised, done, rows, percent):
                    return
                done += len(rows)
                speeds.update(speed for speed in SPEEDS if any(getattr(row, speed) for row in rows))
                progress(percent)
        if not speeds:
            raise ActError(_("Nobody in this file has a rating."))
    except FileNotFoundError:
        _fail(recognised, _("The uploaded file is gone. Site and worker must share the office's folder."))
    except ActError as error:
        _fail(recognised, str(error))
    else:
        _complete(recognised, [speed for speed in SPEEDS if speed in speeds])


def _store_batch(
    recognised: RecognisedList, rows_before: int, rows: list[RecognisedRow], percent: int
) -> bool:
    """Store the rows that are not stored yet. Returns False if the list is no longer being loaded."""
    values = [(recognised.pk, name_key(row.name), *row) for row in rows]
    with transaction.atomic():
        current = locked(recognised)
        if current.state == State.LOADING and (new := values[current.players - rows_before :]):
            insert_rows(RecognisedEntry, ("listed_in_id", "name_key", *RecognisedRow._fields), new)
            RecognisedList.objects.filter(pk=current.pk).update(
                players=rows_before + len(rows), percent=percent
            )
    if len(rows) >= BATCH_ROWS:
        time.sleep(PAUSE_SECONDS / 2)  # Reading the next batch takes the other half.
    return current.state == State.LOADING


@transaction.atomic
def _fail(recognised: RecognisedList, cause: str) -> None:
    recognised = locked(recognised)
    if recognised.state == State.LOADING:
        RecognisedList.objects.filter(pk=recognised.pk).update(error=cause)
        _take_out_of_use(SYSTEM, gettext_noop("Recognised list refused"), recognised, State.FAILED)


@transaction.atomic
def _complete(recognised: RecognisedList, speeds: list[str]) -> None:
    """Put the list in use. For these speeds it replaces earlier lists of the same source and month."""
    locked(the_office())  # Only one list is completed at a time.
    recognised = locked(recognised)
    if recognised.state != State.LOADING:
        return
    for earlier in RecognisedList.objects.filter(
        source=recognised.source, month=recognised.month, state=State.READY
    ):
        if left := [speed for speed in earlier.speeds if speed not in speeds]:
            change(SYSTEM, gettext_noop("Recognised list replaced"), earlier, speeds=left)
        else:
            _take_out_of_use(SYSTEM, gettext_noop("Recognised list replaced"), earlier, State.REPLACED)
    RecognisedList.objects.filter(pk=recognised.pk).update(state=State.READY, speeds=speeds, percent=100)
    audit(SYSTEM, gettext_noop("Recognised list loaded"), recognised, players=recognised.players)


@transaction.atomic
def delete_list(by: Actor, recognised: RecognisedList) -> None:
    """Take the list out of use at once. `sweep` removes its rows later."""
    require_officer(by)
    _take_out_of_use(by, gettext_noop("Recognised list deleted"), locked(recognised), State.DELETED)


def _take_out_of_use(by: Actor, act: str, recognised: RecognisedList, state: str) -> None:
    RecognisedList.objects.filter(pk=recognised.pk).update(speeds=[])
    change(by, act, recognised, state=state)


def sweep() -> None:
    """Remove the files and rows that no list needs any more."""
    for recognised in RecognisedList.objects.exclude(state=State.LOADING):
        spool_of(recognised).unlink(missing_ok=True)
        if recognised.state != State.READY and recognised.entries.exists():
            batch = RecognisedEntry.objects.filter(pk__in=recognised.entries.values("pk")[:BATCH_ROWS])
            while True:
                deleted, _by_model = batch.delete()
                if deleted != BATCH_ROWS:
                    break
                time.sleep(PAUSE_SECONDS)
