"""The office's speed, each figure beside its baseline, on a PostgreSQL of its own with stock settings."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django

from benchmarks.measuring import in_child
from federation.cli import OFFICE_VARIABLES

DEFAULT_PARTS = (
    "month",
    "release",
    "correction",
    "loading",
    "history",
    "readers",
    "meanwhile",
    "meanwhile-sqlite",
)
PARTS = (*DEFAULT_PARTS, "years")
POSTGRES = Path(__file__).parent.parent / ".ci" / "postgres"


@contextmanager
def postgres() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        stock = os.environ | {"POSTGRES_SETTINGS": ""}
        try:
            yield subprocess.check_output([POSTGRES, "start", folder], env=stock, text=True).strip()
        finally:
            subprocess.run([POSTGRES, "stop", folder], check=False)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; release includes the pages")
    parts = parser.parse_args().parts or DEFAULT_PARTS
    if not set(parts) <= set(PARTS):
        parser.error(f"choose from {', '.join(PARTS)}")
    for name in [name for name in os.environ if name.startswith(OFFICE_VARIABLES)]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as home, postgres() as url:
        os.environ.update(DJANGO_SETTINGS_MODULE="federation.settings", RATING_OFFICE_HOME=home)
        missed = [part for part in parts if not in_child(_run, part, "" if part.endswith("-sqlite") else url)]
    return bool(missed)


def _run(part: str, database_url: str) -> bool:
    os.environ["DATABASE_URL"] = database_url
    django.setup()
    from benchmarks.parts import run  # Its models need the settings.

    return run(part.removesuffix("-sqlite"))


if __name__ == "__main__":
    sys.exit(main())
