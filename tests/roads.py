"""What must hold on every road of docs/administrator/installing.md, with or without Caddy in front."""

import json
import re
import socket
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

from federation.servers.waitress import IDLE_SECONDS
from tests.faults.visitor import Visitor
from tests.processes import PATIENCE, Process
from tests.services import find_free_port, find_program

SLOW_UPLOADS = 500
BODY = b"username=" + b"x" * 991


@contextmanager
def caddy(caddyfile, upstream, folder):
    """Caddy on plain http and loopback, in front of the port `upstream`. Its own port is `port`."""
    port = find_free_port()
    text = re.sub(r"reverse_proxy \S+:8000", f"reverse_proxy 127.0.0.1:{upstream}", caddyfile)
    text = re.sub(r"ratings\.example\.org|\{\$RATING_OFFICE_URL\}", f"http://127.0.0.1:{port}", text)
    (folder / "Caddyfile").write_text(text.replace("log {", "admin off\ndefault_bind 127.0.0.1\nlog {", 1))
    command, env = [find_program("caddy"), "run"], {"HOME": str(folder)}
    process = Process(command, log_path=folder / "caddy.log", cwd=folder, env=env)
    process.port = port
    try:
        process.wait_for_port(port)
        yield process
    finally:
        process.stop()


def begin_upload(port):
    """A connection that has sent the first three bytes of BODY."""
    link = socket.create_connection(("127.0.0.1", port), PATIENCE)
    head = (
        f"POST /accounts/login/ HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {len(BODY)}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n\r\n"
    )
    link.sendall(head.encode() + BODY[:3])
    return link


def check_slow_uploads_stop_no_reader(port):
    with ExitStack() as links:
        uploads = [links.enter_context(begin_upload(port)) for _upload in range(SLOW_UPLOADS)]
        for _unfinished_head in range(50):
            links.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE)).sendall(b"POST /")

        assert [Visitor(port).get("/accounts/login/").status for _page in range(20)] == [200] * 20

        # They were waiting all that time, and a slow visitor still gets an answer: here, for want of a token.
        for upload in uploads[::25]:
            upload.sendall(BODY[3:])
            assert upload.recv(12) == b"HTTP/1.1 403"


def check_an_idle_connection_stays_open(port):
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as link:
        for pause in (3.5, 0):  # gunicorn's own workers close it after two seconds.
            link.request("GET", "/accounts/login/")
            with link.getresponse() as answer:
                assert (answer.status, answer.will_close, bool(answer.read())) == (200, False, True)
            time.sleep(pause)


def check_caddyfile(caddyfile, folder):
    """It lets go of an idle connection before the office does, and logs failures without personal data."""
    assert int(re.search(r"keepalive (\d+)s", caddyfile)[1]) < IDLE_SECONDS
    with caddy(caddyfile, find_free_port(), folder) as proxy:
        assert Visitor(proxy.port).get("/complaints/private-link/", q="Ida").status == 502
        proxy.wait_for_log('"status":502')
    [line] = [line for line in proxy.log.splitlines() if '"status":502' in line]
    assert set(json.loads(line)) == {"level", "ts", "logger", "duration", "status", "err_id", "err_trace"}
    assert "private-link" not in proxy.log
