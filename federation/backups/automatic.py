"""The automatic backups, made daily and before migrating, and kept in the office's data folder."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from federation.backups.schema import Schema
from federation.backups.writing import UNFINISHED, write_backup
from federation.commands import check_database, office_exists
from federation.office.current import latest_plausible_time

DAILY_BACKUPS_KEPT = 14
UPGRADES_KEPT_FOR = timedelta(days=30)
OLD_AFTER = timedelta(hours=36)
STAMP_FORMAT = "%Y-%m-%dT%H%M%SZ"


class Backup(NamedTuple):
    made_at: datetime
    path: Path

    @property
    def is_old(self) -> bool:
        return timezone.now() - self.made_at > OLD_AFTER


def last_backup() -> Backup | None:
    return max(_list_backups("*"), default=None)


def back_up_daily() -> bool:
    """Make today's backup if there is none, and delete old ones. Return whether a backup was made."""
    now = timezone.now()
    if settings.DEMO or any(backup.made_at.date() == now.date() for backup in _list_backups("daily")):
        return False
    for path in backups_folder().glob(f"{UNFINISHED}*"):  # Left by a killed process.
        if now.timestamp() - path.stat().st_mtime > 3600:
            path.unlink()
    _back_up("daily", keep=DAILY_BACKUPS_KEPT)
    for backup in _list_backups("upgrade-*"):
        # A clock that jumps ahead would make this backup look old, so count the later daily backups too.
        has_enough_later = (
            sum(daily.made_at > backup.made_at for daily in _list_backups("daily")) >= DAILY_BACKUPS_KEPT
        )
        if has_enough_later and now - backup.made_at > UPGRADES_KEPT_FOR:
            backup.path.unlink()
    return True


def upgrade() -> Path | None:
    """Migrate. If that will change an office, back it up first, and return the file."""
    check_database()
    schema, path = Schema(), None
    if schema.applied != schema.known and office_exists():
        # Keep one per schema, so that restarts after a failed migration neither fill the disk nor replace the
        # first backup.
        path = _back_up(f"upgrade-{len(schema.applied)}", keep=1)
    call_command("migrate", verbosity=0, interactive=False)
    return path


def _back_up(kind: str, keep: int) -> Path:
    backups_folder().mkdir(mode=0o700, exist_ok=True)
    path = backups_folder() / f"{kind}_{timezone.now():{STAMP_FORMAT}}.zip"
    write_backup(path)
    others = [backup.path for backup in reversed(_list_backups(kind)) if backup.path != path]
    for old in others[keep - 1 :]:
        old.unlink(missing_ok=True)
    return path


def _list_backups(kind: str) -> list[Backup]:
    """The backups of a kind, oldest first. Files dated in the future or named differently are ignored."""
    found = []
    for path in backups_folder().glob(f"{kind}_*.zip"):
        _kind, _underscore, stamp = path.stem.partition("_")
        with suppress(ValueError):
            found.append(Backup(datetime.strptime(stamp, STAMP_FORMAT).replace(tzinfo=UTC), path))
    return sorted(backup for backup in found if backup.made_at < latest_plausible_time())


def backups_folder() -> Path:
    return Path(settings.HOME) / "backups"
