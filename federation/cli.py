"""The `rating-office` command."""

import os
import sys
import tempfile
import textwrap
from importlib.metadata import version
from io import TextIOWrapper

from django.core.management import ManagementUtility, get_commands, load_command_class

OFFICE_VARIABLES = ("RATING_OFFICE_", "DATABASE_URL", "CELERY_", "EMAIL_URL")


class CommandLine(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        """List the office's commands. Django's own, such as `check` and `shell`, run but are not offered."""
        ours = {name: app for name, app in sorted(get_commands().items()) if not app.startswith("django")}
        if commands_only:
            return "\n".join(ours)
        lines = [f"usage: {self.prog_name} COMMAND [options]", "", "commands:"]
        for name, app in ours.items():
            does, label = load_command_class(app, name).help, f"  {name:18} "
            lines.append(textwrap.fill(does, 79, initial_indent=label, subsequent_indent=" " * len(label)))
        return "\n".join([*lines, "", f"{self.prog_name} COMMAND --help lists a command's options."])


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "federation.settings"
    os.umask(0o077)  # The database holds children's details. Keep files private even in a shared folder.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may not support every letter.
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Rating Office {version('rating-office')}")
        return
    if sys.argv[1:2] != ["demo"]:
        CommandLine().execute()
        return
    # Before the settings load: the demo must never learn where a real office is.
    for name in [name for name in os.environ if name.startswith(OFFICE_VARIABLES)]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="rating-office-demo-") as home:
        os.environ.update(RATING_OFFICE_HOME=home, RATING_OFFICE_DEMO="true")
        CommandLine().execute()
