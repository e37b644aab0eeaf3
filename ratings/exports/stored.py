"""Workbooks too large for a web request. The request leaves an order, and the scheduled job builds the file.

A file's name begins with a stamp of the office's state, so that the file is never served after a change.
"""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import IO
from uuid import uuid4

from django.conf import settings

from federation.models import AuditEntry
from federation.office.current import today
from players.models import Club, RecognisedList
from ratings.exports.formats import ListFile
from ratings.exports.rows import Extract
from ratings.lists.selection import Selection
from ratings.models import Edition

MOST_ORDERS_WAITING = MOST_FILES_KEPT = 20


def _folder() -> Path:
    return Path(settings.HOME) / "list-files"


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:24]


def _stamp() -> str:
    # Ignore acts on events and reports: they never stop in a large office, and remove no name from a list.
    acts = AuditEntry.objects.exclude(subject__startswith="event ").exclude(subject__startswith="report ")
    # The newest entry alone is not enough, because a slow transaction commits its entry after later ones.
    recent = list(acts.order_by("-pk").values_list("pk", flat=True)[:1000])
    recognised = list(RecognisedList.objects.values_list("pk", "state"))
    return _digest(repr((today(), recent, recognised, Edition.objects.values_list("pk").first())))


def _as_order(wanted: ListFile) -> str:
    if (extract := wanted.extract) is None:
        return json.dumps({"kind": wanted.kind})
    club = extract.selection.club
    selection = vars(extract.selection) | {"club": club and club.pk}
    part = {"edition": extract.edition.pk, "selection": selection, "for_official": extract.for_official}
    return json.dumps({"kind": wanted.kind, **part})


def _from_order(text: str) -> ListFile:
    order = json.loads(text)
    if "edition" not in order:
        return ListFile(order["kind"])
    pk = order["selection"]["club"]
    selection = Selection(**order["selection"] | {"club": pk and Club.objects.get(pk=pk)})
    edition = Edition.objects.get(pk=order["edition"])
    return ListFile(order["kind"], Extract(edition, selection, order["for_official"]))


def _path(wanted: ListFile) -> Path:
    return _folder() / f"{_stamp()}-{_digest(_as_order(wanted))}.xlsx"


def open_stored(wanted: ListFile) -> IO[bytes] | None:
    with suppress(FileNotFoundError):
        return _path(wanted).open("rb")
    return None


def order_workbook(wanted: ListFile) -> None:
    """Leave an order, unless too many are waiting. Then the page's automatic reload orders it later."""
    folder, order = _folder(), _as_order(wanted)
    folder.mkdir(mode=0o700, exist_ok=True)
    path = folder / f"{_digest(order)}.order"
    if not path.exists() and len(list(folder.glob("*.order"))) < MOST_ORDERS_WAITING:
        draft = folder / f"{uuid4()}.new"
        draft.write_text(order)
        draft.replace(path)


def _oldest_first(pattern: str) -> list[Path]:
    return sorted(_folder().glob(pattern), key=lambda path: path.stat().st_mtime)


def build_ordered() -> None:
    """Build the oldest order only, so that the rest of the scheduled work is not kept waiting."""
    if not _folder().exists():
        return
    for order in _oldest_first("*.order")[:1]:
        try:
            _build(_from_order(order.read_text()))
        finally:  # An order that fails must not block the others.
            order.unlink(missing_ok=True)
            delete_stale()
        return
    delete_stale()


def _build(wanted: ListFile) -> None:
    path = _path(wanted)  # Stamped before the first row is read.
    if not path.exists():
        part = _folder() / f"{uuid4()}.part"
        with part.open("wb") as file:
            wanted.write(wanted.table(), file)
        part.replace(path)


def delete_stale() -> None:
    kept = _oldest_first(f"{_stamp()}-*.xlsx")[-MOST_FILES_KEPT:]
    for path in {*_folder().glob("*.xlsx"), *_folder().glob("*.part")}.difference(kept):
        with suppress(OSError):  # Windows keeps a file while it is being downloaded.
            path.unlink()
