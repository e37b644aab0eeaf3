"""The `rating-office` command."""

import os
import sys
import tempfile
from importlib.metadata import version
from io import TextIOWrapper

from django.core.management import execute_from_command_line

OFFICE_VARIABLES = ("RATING_OFFICE_", "DATABASE_URL", "CELERY_", "EMAIL_URL")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "federation.settings"
    os.umask(0o077)  # The database holds children's details. Keep files private even in a shared folder.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may not support every letter.
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Rating Office {version('rating-office')}")
        return
    if sys.argv[1:2] != ["demo"]:
        execute_from_command_line()
        return
    # Before the settings load: the demo must never learn where a real office is.
    for name in [name for name in os.environ if name.startswith(OFFICE_VARIABLES)]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="rating-office-demo-") as home:
        os.environ.update(RATING_OFFICE_HOME=home, RATING_OFFICE_DEMO="true")
        execute_from_command_line()
