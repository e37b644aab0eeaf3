"""Servers on loopback that a test can take away and bring back."""

import subprocess

import pytest

from tests.processes import Process
from tests.services import CHECKOUT, POSTGRES_NOT_INSTALLED, find_free_port, find_program


class Redis:
    """It keeps nothing: what was queued is lost when it stops."""

    def __init__(self, folder):
        self.folder, self.port = folder, find_free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        self.process = Process(command, log_path=self.folder / "redis.log", cwd=self.folder)
        self.process.wait_for_port(self.port)

    def stop(self):
        self.process.stop()


class Postgres:
    """A cluster of its own, never the one of TEST_DATABASE_URL, which others may be using."""

    def __init__(self, folder):
        self.folder, self.port = folder, find_free_port()

    def url(self, name):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def _control(self, *arguments):
        command = ["bash", CHECKOUT / ".ci" / "postgres", *arguments]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode == POSTGRES_NOT_INSTALLED:
            pytest.skip("PostgreSQL is not installed.")
        assert result.returncode == 0, result.stderr

    def start(self):
        self._control("start", self.folder, str(self.port))

    def stop(self):
        self._control("stop", self.folder)
