"""The automatic backups, made daily and before migrating, and kept in the office's storage."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.backups.schema import Schema
from federation.backups.writing import write_backup_into
from federation.commands import check_database, office_exists
from federation.database.upkeep import one_at_a_time
from federation.office.current import latest_plausible_time
from federation.storage.files import names_in, place_of, storage_errors
from federation.storage.local import LocalStorage

FOLDER = "backups"
DAILY_BACKUPS_KEPT = 14
UPGRADES_KEPT_FOR = timedelta(days=30)
OLD_AFTER = timedelta(hours=36)
STAMP_FORMAT = "%Y-%m-%dT%H%M%SZ"


class Backup(NamedTuple):
    made_at: datetime
    name: str

    @property
    def is_old(self) -> bool:
        return timezone.now() - self.made_at > OLD_AFTER


def last_backup() -> Backup | None:
    return max(list_backups(), default=None)


def back_up_daily() -> bool:
    """Make today's backup if there is none, and delete old ones. Return whether a backup was made."""
    now = timezone.now()
    if settings.DEMO or any(backup.made_at.date() == now.date() for backup in list_backups("daily")):
        return False
    _back_up("daily", keep=DAILY_BACKUPS_KEPT)
    dailies = list_backups("daily")
    for backup in list_backups("upgrade-*"):
        # A clock that jumps ahead would make this backup look old, so count the later daily backups too.
        has_enough_later = sum(daily.made_at > backup.made_at for daily in dailies) >= DAILY_BACKUPS_KEPT
        if has_enough_later and now - backup.made_at > UPGRADES_KEPT_FOR:
            _delete(backup)
    return True


def upgrade() -> str | None:
    """Migrate. If that will change an office, back it up first, and return where the backup is."""
    check_database()
    with one_at_a_time():  # Several machines may start together.
        schema, place = Schema(), None
        if schema.applied != schema.known and office_exists():
            # Keep one per schema, so that restarts after a failed migration neither fill the disk nor replace
            # the first backup.
            place = _back_up(f"upgrade-{len(schema.applied)}", keep=1)
        call_command("migrate", verbosity=0, interactive=False)
    return place


def _back_up(kind: str, keep: int) -> str:
    name = f"{kind}_{timezone.now():{STAMP_FORMAT}}.zip"
    try:
        with TemporaryFile(dir=settings.HOME) as file:  # The system's temporary folder may be in memory.
            write_backup_into(file)
            with storage_errors():
                default_storage.save(f"{FOLDER}/{name}", file)
    except OSError as error:
        raise ActError(f"{settings.HOME}: {error.strerror}") from error
    others = [backup for backup in reversed(list_backups(kind)) if backup.name != name]
    for old in others[keep - 1 :]:
        _delete(old)
    return place_of(f"{FOLDER}/{name}")


@storage_errors()
def _delete(backup: Backup) -> None:
    default_storage.delete(f"{FOLDER}/{backup.name}")


def list_backups(kind: str = "*") -> list[Backup]:
    """The backups of a kind, oldest first. Files dated in the future or named differently are ignored."""
    with storage_errors():
        names = [name for name in names_in(FOLDER) if fnmatchcase(name, f"{kind}_*.zip")]
    found = []
    for name in names:
        _kind, _underscore, stamp = name.removesuffix(".zip").partition("_")
        with suppress(ValueError):
            found.append(Backup(datetime.strptime(stamp, STAMP_FORMAT).replace(tzinfo=UTC), name))
    return sorted(backup for backup in found if backup.made_at < latest_plausible_time())


@contextmanager
def fetched(name: str) -> Iterator[Path]:
    """A temporary copy of an automatic backup."""
    names = [backup.name for backup in list_backups()]
    if name not in names:
        text = _("There is no backup “%(name)s” in %(place)s. It has: %(names)s.")
        raise ActError(text % {"name": name, "place": place_of(FOLDER), "names": ", ".join(names) or "–"})
    with TemporaryDirectory(dir=settings.HOME) as folder:
        with storage_errors(), default_storage.open(f"{FOLDER}/{name}") as file:
            LocalStorage(Path(folder)).save(name, file)
        yield Path(folder, name)
