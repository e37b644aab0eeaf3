"""Loading a backup into an empty database: migrate to its schema, load it, then migrate to the latest."""

import io
import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from django.core.management import call_command
from django.db import DataError, IntegrityError, transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.backups import checksum
from federation.backups.rows import columns_of, from_lines
from federation.backups.schema import Schema, migrate_to
from federation.backups.writing import FORMAT, MANIFEST
from federation.commands import check_database
from federation.database.dumps import load_table, set_last_id
from federation.database.upkeep import refresh_statistics

# These tables can have rows before there is an office, from migrating or from serving pages.
FILLED_WITHOUT_OFFICE = {"contenttypes.ContentType", "auth.Permission", "federation.Tally"}


class LoadedBackup(NamedTuple):
    rows: int
    made_at: datetime


def load_backup(path: Path) -> LoadedBackup:
    """The rows are loaded in one transaction."""
    try:
        with path.open("rb") as file:
            checksum.check(file)
            with ZipFile(file) as archive:
                return _load_archive(archive)
    except OSError as error:
        raise ActError(f"{path}: {error.strerror}") from error


def newer_backups(path: Path, made_at: datetime) -> list[Path]:
    """The newer backups in the same folder, in case the wrong file was picked."""
    newer = []
    for other in sorted(path.parent.glob("*.zip")):
        with suppress(OSError, BadZipFile, KeyError, ValueError, TypeError), ZipFile(other) as archive:
            if datetime.fromisoformat(json.loads(archive.read(MANIFEST))["made_at"]) > made_at:
                newer.append(other)
    return newer


def _load_archive(archive: ZipFile) -> LoadedBackup:
    manifest, schema = json.loads(archive.read(MANIFEST)), Schema()
    if manifest["format"] > FORMAT or not (wanted := set(map(tuple, manifest["migrations"]))) <= schema.known:
        raise ActError(_("A newer release made this backup. Install that release or a later one."))
    check_database()
    _check_empty(schema.tables())
    migrate_to(wanted)
    tables = Schema().tables()
    described = {name: set(table["columns"]) for name, table in manifest["tables"].items()}
    if described != {name: set(columns_of(model)) for name, model in tables.items()}:
        raise ActError(
            _("This backup's tables do not match its migrations. Install the release that made it.")
        )
    try:
        with transaction.atomic():
            _check_empty(tables)
            for name, model in tables.items():
                _load_table(archive, model, manifest["tables"][name])
    except (DataError, IntegrityError) as error:
        text = _("The database refused the backup's rows, and none was loaded: %(error)s")
        raise ActError(text % {"error": error}) from error
    call_command("migrate", verbosity=0, interactive=False)
    refresh_statistics()
    rows = sum(table["rows"] for table in manifest["tables"].values())
    return LoadedBackup(rows, datetime.fromisoformat(manifest["made_at"]))


def _check_empty(tables: dict[str, type[Model]]) -> None:
    if any(
        model._base_manager.exists()
        for model in tables.values()
        if model._meta.label not in FILLED_WITHOUT_OFFICE
    ):
        raise ActError(_("There is an office here already. Restore into an empty home or database."))


def _load_table(archive: ZipFile, model: type[Model], described: dict[str, Any]) -> None:
    table, kinds, columns = model._meta.db_table, columns_of(model), described["columns"]
    member: Any = archive.open(f"{table}.jsonl")
    with io.BufferedReader(member, 2**20) as lines:
        load_table(table, columns, from_lines([kinds[column] for column in columns], lines))
    if model._base_manager.count() != described["rows"]:
        raise ActError(_("This backup is damaged: rows of %(table)s are missing.") % {"table": table})
    # The audit trail names deleted rows by id, so those ids must not be given out again.
    set_last_id(model, described["last_id"])
