"""The backups that the office makes by itself, daily and before migrating, in its home."""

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
from federation.office.current import future

DAILY_KEPT = 14
UPGRADES_KEPT_FOR = timedelta(days=30)
TOO_OLD = timedelta(hours=36)
STAMP = "%Y-%m-%dT%H%M%SZ"


class Backup(NamedTuple):
    made_at: datetime
    path: Path

    @property
    def is_old(self) -> bool:
        return timezone.now() - self.made_at > TOO_OLD


def last_backup() -> Backup | None:
    return max(_kept("*"), default=None)


def back_up_daily() -> bool:
    """Whether it made one."""
    now = timezone.now()
    if settings.DEMO or any(backup.made_at.date() == now.date() for backup in _kept("daily")):
        return False
    for path in backups_folder().glob(f"{UNFINISHED}*"):  # Left by a killed process.
        if now.timestamp() - path.stat().st_mtime > 3600:
            path.unlink()
    _back_up("daily", keep=DAILY_KEPT)
    for backup in _kept("upgrade-*"):
        # A clock that jumps ahead ages it too, so the daily backups must show that the time has passed.
        is_followed = sum(daily.made_at > backup.made_at for daily in _kept("daily")) >= DAILY_KEPT
        if is_followed and now - backup.made_at > UPGRADES_KEPT_FOR:
            backup.path.unlink()
    return True


def upgrade() -> Path | None:
    """Migrate. If that will change an office, back it up first, and return the file."""
    check_database()
    schema, path = Schema(), None
    if schema.applied != schema.known and office_exists():
        # One for each schema: restarts after a failed migration neither fill the disk nor replace the first.
        path = _back_up(f"upgrade-{len(schema.applied)}", keep=1)
    call_command("migrate", verbosity=0, interactive=False)
    return path


def _back_up(kind: str, keep: int) -> Path:
    backups_folder().mkdir(mode=0o700, exist_ok=True)
    path = backups_folder() / f"{kind}_{timezone.now():{STAMP}}.zip"
    write_backup(path)
    others = [backup.path for backup in reversed(_kept(kind)) if backup.path != path]
    for old in others[keep - 1 :]:
        old.unlink(missing_ok=True)
    return path


def _kept(kind: str) -> list[Backup]:
    """Oldest first, but none dated in the future. A file that someone has named otherwise is theirs."""
    found = []
    for path in backups_folder().glob(f"{kind}_*.zip"):
        with suppress(ValueError):
            found.append(
                Backup(datetime.strptime(path.stem.partition("_")[2], STAMP).replace(tzinfo=UTC), path)
            )
    return sorted(backup for backup in found if backup.made_at < future())


def backups_folder() -> Path:
    return Path(settings.HOME) / "backups"
