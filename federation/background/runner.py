"""The program that calls one function, such as the one that does the waiting jobs. `starting` starts it."""

import os
import signal
import sys
import threading

import django
from django.utils.module_loading import import_string

NICENESS = 10  # Pages come first. Any nicer, and a runner would starve on a busy machine.


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent.
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    django.setup()
    import_string(sys.argv[1])()


if __name__ == "__main__":
    main()
