"""Jobs run in a process of their own, a *runner*, which a Celery worker or `serve` starts.

So a long job takes neither the site's interpreter nor one of the worker's places, which the tick needs.
"""

import logging
import os
import subprocess
import sys
import threading

from django.conf import settings
from kombu.exceptions import OperationalError

from federation.celery import app

MOST_RUNNERS = 2  # for each process that starts them
# The request that sends the message must not wait for a broker that is away.
IMPATIENT = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 1}
log = logging.getLogger(__name__)
_places = threading.BoundedSemaphore(MOST_RUNNERS)


def start_soon() -> None:
    if not settings.CELERY_BROKER_URL:
        start_runner()
        return
    try:
        with app.connection_for_write(transport_options=IMPATIENT) as broker:
            app.send_task("federation.tasks.start_runner", connection=broker, retry=False, ignore_result=True)
    except OperationalError:
        log.warning("The broker does not answer, so the next tick will start the job")


def start_runner() -> None:
    """Do nothing if all runners are busy, since each goes on until no job is waiting."""
    if _places.acquire(blocking=False):
        threading.Thread(target=_keep_runner, daemon=True).start()


def _keep_runner() -> None:
    try:
        call_in_runner("federation.background.running.run_waiting_jobs")
    finally:
        _places.release()


def call_in_runner(function: str) -> None:
    """Call the function of this dotted name in a new process, and wait for it."""
    command = [sys.executable, "-P", "-m", "federation.background.runner", function]
    environment = os.environ | {
        "RATING_OFFICE_URL": settings.SITE_URL,
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    # The runner ends when its input closes, and so does not outlive this process.
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=environment) as runner:
        runner.wait()
