"""Stopping a real process just before a chosen SQL statement, with no hook in the product.

`python -m tests.faults.gates rating-office serve` runs that program with a wrapper round every statement.
A gate is a file that holds a piece of SQL. Whoever is about to run such SQL waits until the file is gone.
"""

import os
import sys
import time
from contextlib import suppress
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from uuid import uuid4

from django.db.backends.signals import connection_created

FOLDER = Path("gates")  # In the processes' working folder.


class Gate:
    def __init__(self, working_folder, sql):
        self.file = working_folder / FOLDER / f"{uuid4().hex}.gate"
        self.file.parent.mkdir(exist_ok=True)
        unready = self.file.with_suffix(".new")
        unready.write_text(sql)
        unready.rename(self.file)

    @property
    def arrivals(self):
        return len(list(self.file.parent.glob(f"{self.file.stem}.*.arrived")))

    def let_others_pass(self):
        self.file.write_text("")

    def open(self):
        self.file.unlink()


def wait_at_gates(execute, sql, *arguments):
    for gate in FOLDER.glob("*.gate"):
        with suppress(FileNotFoundError):
            if (piece := gate.read_text()) and piece in str(sql):
                gate.with_suffix(f".{uuid4().hex}.arrived").touch()
                while gate.exists():
                    time.sleep(0.02)
    return execute(sql, *arguments)


def wrap(connection, **_signal):
    if wait_at_gates not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, wait_at_gates)  # Django removes its own from the end.


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "federation.settings"
    # A request that waits at a gate must not turn into a job for that. A large file still does.
    import_module("federation.settings").SECONDS_IN_REQUEST = float("inf")
    connection_created.connect(wrap)
    del sys.argv[0]
    sys.exit(entry_points(group="console_scripts")[sys.argv[0]].load()())
