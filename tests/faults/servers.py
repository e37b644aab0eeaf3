"""Servers on loopback that a test can take away and bring back."""

import socketserver
import subprocess
import threading
from email import message_from_bytes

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


class SmtpDialogue(socketserver.StreamRequestHandler):
    def reply(self, text):
        self.wfile.write(f"{text}\r\n".encode())

    def handle(self):
        self.reply("220 Ready")
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"QUIT":
                self.reply("221 Bye")
                return
            if verb == b"RCPT" and b"<gone" in line:
                self.reply("550 No such mailbox")
                continue
            if verb == b"DATA":
                self.reply("354 Go on")
                message = message_from_bytes(b"".join(iter(self.rfile.readline, b".\r\n")))
                self.server.received.append((message["To"], message["Subject"]))
            self.reply("250 OK")


class MailServer(socketserver.TCPServer):
    """It refuses connections until it is started, and always the mailboxes whose name begins with "gone"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), SmtpDialogue, bind_and_activate=False)
        self.server_bind()
        self.url = f"smtp://127.0.0.1:{self.server_address[1]}"
        self.received = []
        self.thread = threading.Thread(target=self.serve_forever, args=[0.05], daemon=True)

    def start(self):
        self.server_activate()
        self.thread.start()

    def stop(self):
        if self.thread.is_alive():
            self.shutdown()
        self.server_close()
