"""Writing a backup: a zip of a manifest and a file for each table. See docs/developer/backup-format.md."""

import io
import json
import os
import tempfile
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.backups import checksum
from federation.backups.rows import columns_of, to_lines
from federation.backups.schema import Schema
from federation.database.dumps import last_id, read_snapshot, stream_table
from federation.storage.local import UNFINISHED

FORMAT = 1
MANIFEST = "manifest.json"


def write_backup(path: Path) -> int:
    """Write a backup and return its number of rows.

    The file appears whole or not at all, and only its owner can read it.
    """
    try:
        _check_replaceable(path)
        handle, name = tempfile.mkstemp(prefix=UNFINISHED, dir=path.parent)
        try:
            with os.fdopen(handle, "w+b") as file:
                rows = write_backup_into(file)
                file.flush()
                os.fsync(file.fileno())
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise ActError(f"{path}: {error.strerror}") from error
    return rows


def _check_replaceable(path: Path) -> None:
    """Replace only a backup or an empty file, so that a typo cannot destroy the database or a device."""
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as file:
            if not path.stat().st_size or checksum.is_labelled(file):
                return
    raise ActError(_("%(path)s exists and is not a backup. Choose another name.") % {"path": path})


def write_backup_into(file: IO[bytes]) -> int:
    """The file must be empty, and open for reading too."""
    with read_snapshot(), ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        made_at, schema = timezone.now(), Schema()
        tables = {name: _write_table(archive, model) for name, model in schema.tables().items()}
        manifest = {
            "format": FORMAT,
            "made_at": made_at.isoformat(),
            "migrations": sorted(schema.applied),
            "tables": tables,
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        archive.comment = checksum.BLANK
    checksum.fill_in(file)
    return sum(table["rows"] for table in tables.values())


def _write_table(archive: ZipFile, model: type[Model]) -> dict[str, Any]:
    table, columns, count = model._meta.db_table, columns_of(model), 0
    member: Any = archive.open(f"{table}.jsonl", "w", force_zip64=True)
    with io.BufferedWriter(member, 2**20) as out, stream_table(table, list(columns)) as rows:
        for line in to_lines(columns.values(), rows):
            out.write(line)
            count += 1
    return {"columns": list(columns), "rows": count, "last_id": last_id(model)}
