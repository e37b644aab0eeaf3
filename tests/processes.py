"""Programs that a test runs, and stops again."""

import os
import signal
import socket
import subprocess
import time
from contextlib import suppress

import pytest

from federation.cli import OFFICE_VARIABLES

PATIENCE = 180  # Seconds before a hanging program fails its test. No test measures time.


class Process:
    """A program in the background, with all its output in `log`."""

    def __init__(self, command, *, log_path, cwd, env=None):
        self.log_path = log_path
        with log_path.open("wb") as log:
            self.popen = subprocess.Popen(
                [str(word) for word in command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                cwd=cwd,
                env=env,
                start_new_session=True,
            )

    @property
    def log(self):
        return self.log_path.read_text(encoding="utf-8", errors="replace")

    def wait_until(self, condition, what="the condition"):
        """The condition's first true value. Fails, showing the log, if the program ends or hangs first."""
        for _ in range(PATIENCE * 10):
            ended = self.popen.poll() is not None
            if value := condition():
                return value
            if ended:
                pytest.fail(f"Exit status {self.popen.returncode} while waiting for {what}:\n{self.log}")
            time.sleep(0.1)
        pytest.fail(f"Gave up waiting for {what}:\n{self.log}")

    def wait_for_log(self, text):
        self.wait_until(lambda: text in self.log, repr(text))

    def wait_for_port(self, port):
        def listening():
            with socket.socket() as client:
                return client.connect_ex(("127.0.0.1", port)) == 0

        self.wait_until(listening, f"port {port}")

    def kill(self):
        """As a power cut would, with its children."""
        if self.popen.poll() is None:
            os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()

    def stop(self):
        if self.popen.poll() is not None:
            return
        self.popen.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.popen.wait(20)
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, signal.SIGKILL)  # Its own group: any children that it left behind.
        self.popen.wait()


class OfficeCommand:
    """`rating-office` in a temporary home. Variables put in `env` reach every later run."""

    def __init__(self, program, folder):
        self.program = program
        self.folder = folder
        self.home = folder / "home"
        self.started = []
        # Without bytecode, each of hundreds of processes would compile the whole project again.
        hidden = (*OFFICE_VARIABLES, "DJANGO_", "PYTHONDONTWRITEBYTECODE")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(hidden)}
        self.env |= {"RATING_OFFICE_HOME": str(self.home), "PYTHONUNBUFFERED": "1"}

    def __call__(self, *arguments, env=None, check=True):
        """Runs to the end. Pass `check=False` where a refusal is expected."""
        result = subprocess.run(
            [self.program, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            cwd=self.folder,
            env=self.env | (env or {}),
            timeout=PATIENCE,
        )
        if check and result.returncode:
            pytest.fail(f"{arguments} exited with {result.returncode}:\n{result.stdout}{result.stderr}")
        return result

    def start(self, *arguments, env=None, program="rating-office"):
        """Runs in the background. `program` may name another one of the environment, such as celery."""
        process = Process(
            [self.program.with_name(program), *arguments],
            log_path=self.folder / f"{program}-{len(self.started)}.log",
            cwd=self.folder,
            env=self.env | (env or {}),
        )
        self.started.append(process)
        return process

    def stop_all(self):
        for process in reversed(self.started):
            process.stop()
            print(f"--- {process.popen.args}\n{process.log}")  # pytest shows it when the test fails.
