"""The folder that holds an office's data."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def office_home() -> Path:
    home = Path(os.environ.get("RATING_OFFICE_HOME") or user_data_path("rating-office")).expanduser()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(f"The office's home, {home}, cannot be made: {error.strerror}.") from error
    if hasattr(os, "geteuid") and os.geteuid() == 0 and (owner := home.stat().st_uid):
        raise SystemExit(
            f"The office in {home} belongs to user {owner}, who could not open the files that root makes. "
            "Run the command as that user."
        )
    paths = home, home / "office.sqlite3"
    if not all(os.access(path, os.R_OK | os.W_OK) for path in paths if path.exists()):
        raise SystemExit(f"This user cannot write to the office in {home}. Check who owns it and its files.")
    return home.resolve()


def secret_key(home: Path) -> str:
    """The office's key, generated on first use."""
    path = home / "secret-key"
    if not path.exists():
        # Write the key elsewhere and link it into place, so that processes that start together all read the
        # same, complete key.
        with tempfile.TemporaryDirectory(dir=home) as folder, suppress(FileExistsError):
            fresh = Path(folder) / "key"
            fresh.touch(mode=0o600)
            fresh.write_text(secrets.token_urlsafe(50))
            os.link(fresh, path)
    try:
        key = path.read_text().strip()
    except OSError as error:
        raise SystemExit(f"{path} cannot be read: {error.strerror}. Check who owns it.") from error
    except UnicodeDecodeError:
        key = ""
    if not key.strip("\0"):  # A crash can leave a file full of zeros.
        raise SystemExit(
            f"{path} is empty or damaged. Put the key back, or delete the file to get a new key, "
            "which signs everybody out and ends the links for choosing a password."
        )
    return key
