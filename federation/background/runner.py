"""The program that does the waiting jobs, and then ends. `starting` starts it."""

import os
import signal
import sys
import threading

import django

NICENESS = 5  # Pages come first, but a runner that holds the lock must not starve.


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent.
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    django.setup()
    from federation.background.running import run_waiting_jobs  # Its models need the line above.

    run_waiting_jobs()


if __name__ == "__main__":
    main()
