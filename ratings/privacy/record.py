"""The record of who is withheld or erased. docs/developer/backup-format.md has its format.

It is kept beside the backups, so that restoring an older backup does not publish these players again.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from federation.acts import lock_lists
from federation.backups.automatic import FOLDER
from federation.storage.files import storage_errors
from federation.storage.local import LocalStorage
from players.models import Trace
from players.privacy.traces import Hasher, spellings_of, withheld_players

FORMAT = 1


class RecordedPlayer(NamedTuple):
    id: str
    hashes: list[str]
    erased: bool


class Record(NamedTuple):
    home: str  # a mark of the secret key, which a restored office does not share
    written_at: datetime
    entries: list[RecordedPlayer]


def record_name() -> str:
    """It depends on the office, since several offices may share a folder."""
    return f"withheld-{Hasher().hashed('office')[:8]}.json"


def _entries() -> Iterator[RecordedPlayer]:
    traces = list(Trace.objects.order_by("pk"))
    yield from (RecordedPlayer(trace.national_id, trace.hashes, trace.is_erasure) for trace in traces)
    players = list(withheld_players().exclude(pk__in=Trace.objects.exclude(player=None).values("player")))
    hasher, spellings = Hasher(), spellings_of(players)
    for player in players:
        yield RecordedPlayer(
            player.national_id, sorted(hasher.of_player(player, spellings[player.pk])), False
        )


def read_record() -> Record | None:
    """The record beside the automatic backups. None if there is none, or it is damaged."""
    name = f"{FOLDER}/{record_name()}"
    with storage_errors(), suppress(FileNotFoundError), default_storage.open(name) as file:
        return _parsed(file.read())
    return None


def read_record_in(folder: Path) -> Record | None:
    """None if there is none, or it cannot be read."""
    with suppress(OSError):
        return _parsed((folder / record_name()).read_bytes())
    return None


def _parsed(data: bytes) -> Record | None:
    with suppress(ValueError, KeyError, TypeError):
        stored = json.loads(data)
        if stored["format"] == FORMAT:
            entries = [
                RecordedPlayer(str(each["id"]), list(map(str, each["hashes"])), bool(each["erased"]))
                for each in stored["players"]
            ]
            return Record(
                str(stored["home"]), datetime.fromisoformat(stored["written_at"]).astimezone(UTC), entries
            )
    return None


@transaction.atomic
def write_record() -> None:
    """The lists are locked so that an older state cannot be written after a newer one."""
    lock_lists()
    name, file = f"{FOLDER}/{record_name()}", _as_file()
    with storage_errors():
        default_storage.save(name, file)


@transaction.atomic
def write_record_in(folder: Path) -> Path:
    lock_lists()
    return folder / LocalStorage(folder).save(record_name(), _as_file())


def _as_file() -> "ContentFile[bytes]":
    stored = {
        "format": FORMAT,
        "home": salted_hmac("ratings.privacy.record", "", algorithm="sha256").hexdigest()[:16],
        "written_at": timezone.now().isoformat(),
        "players": [entry._asdict() for entry in _entries()],
    }
    return ContentFile(json.dumps(stored, indent=1).encode())


def write_record_on_commit() -> None:
    """If writing fails, the scheduled job tries again and shows the error on the desk."""
    transaction.on_commit(refresh_record, robust=True)


def refresh_record() -> None:
    """Rewrite the record if it has changed, and also daily, so that its date shows how recent it is."""
    record = read_record()
    is_current = (
        record and record.written_at.date() == timezone.now().date() and record.entries == list(_entries())
    )
    if not is_current and not settings.DEMO:
        write_record()
