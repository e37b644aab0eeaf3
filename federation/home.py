"""The folder that holds an office's data."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def office_home() -> Path:
    home = Path(os.environ.get("RATING_OFFICE_HOME") or user_data_path("rating-office")).expanduser()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home.resolve()


def secret_key(home: Path) -> str:
    """The office's key, generated on first use."""
    path = home / "secret-key"
    if not path.exists():
        # Linked into place, so that processes starting together all read one whole key.
        with tempfile.TemporaryDirectory(dir=home) as folder, suppress(FileExistsError):
            fresh = Path(folder) / "key"
            fresh.touch(mode=0o600)
            fresh.write_text(secrets.token_urlsafe(50))
            os.link(fresh, path)
    return path.read_text().strip()
