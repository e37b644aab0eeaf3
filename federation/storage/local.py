"""A folder as a storage. As in S3, a file appears whole or not at all, and replaces one of the same name."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import FileSystemStorage

UNFINISHED = ".unfinished-"
ABANDONED_AFTER_SECONDS = 3600


class LocalStorage(FileSystemStorage):
    """Only their owner can read its files. The folder is the office's home, unless one is given."""

    def __init__(self, location: Path | None = None) -> None:
        super().__init__(
            location, file_permissions_mode=0o600, directory_permissions_mode=0o700, allow_overwrite=True
        )
        self.is_home = location is None

    def _save(self, name: str, content: "File[Any]") -> str:
        path = Path(self.path(name))
        if self.is_home:
            _delete_abandoned(path.parent)
        unfinished = path.with_name(f"{UNFINISHED}{uuid4().hex}")
        try:
            super()._save(str(unfinished), content)  # type: ignore[misc]
            with unfinished.open("r+b") as file:
                os.fsync(file.fileno())
            unfinished.replace(path)
        finally:
            with suppress(FileNotFoundError, NotADirectoryError):
                unfinished.unlink()
        return name


def _delete_abandoned(folder: Path) -> None:
    """Delete what a killed process left."""
    for path in folder.glob(f"{UNFINISHED}*"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                path.unlink()
