"""`serve` alone and behind Caddy, and gunicorn's stop. tests/test_compose.py has the roads with Compose."""

import re
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from textwrap import dedent

import pytest

from tests import roads
from tests.faults.gates import Gate
from tests.faults.visitor import Visitor
from tests.processes import PATIENCE
from tests.services import CHECKOUT

GUNICORN = ["--config", "python:federation.servers.gunicorn", "--threads", "2"]


@pytest.fixture
def caddyfile():
    """The one that docs/administrator/installing.md gives."""
    manual = (CHECKOUT / "docs/administrator/installing.md").read_text()
    return dedent(re.search(r"Replace `/etc/caddy/Caddyfile`.*?\n\n(    .*?)\n\n(?=\S)", manual, re.S)[1])


def test_slow_uploads_stop_no_reader_of_serve_alone_or_behind_caddy(run_office, free_port, caddyfile):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))  # As on a Mac.
    try:
        server = run_office.start("serve", "--port", free_port)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    server.wait_for_port(free_port)

    roads.check_slow_uploads_stop_no_reader(free_port)
    with roads.caddy(caddyfile, free_port, run_office.folder) as proxy:
        roads.check_slow_uploads_stop_no_reader(proxy.port)


def test_the_manuals_caddyfile(caddyfile, tmp_path):
    roads.check_caddyfile(caddyfile, tmp_path)


def test_gunicorn_finishes_an_answer_before_it_stops_and_waits_for_no_slow_upload(run_office, free_port):
    def is_closed(link):
        with suppress(ConnectionResetError):
            return link.recv(1) == b""
        return True

    run_office("upgrade")
    command = ["-m", "tests.faults.gates", "gunicorn", *GUNICORN, "--bind", f"127.0.0.1:{free_port}"]
    server = run_office.start(*command, program="python", env={"PYTHONPATH": str(CHECKOUT)})
    server.wait_for_port(free_port)
    assert Visitor(free_port).get("/health/").status == 200

    gate = Gate(run_office.folder, "federation_office")
    with ThreadPoolExecutor() as pool, roads.begin_upload(free_port) as upload:
        answer = pool.submit(Visitor(free_port).get, "/accounts/login/")
        server.wait_until(lambda: gate.arrivals, "the request")
        server.popen.terminate()
        assert is_closed(upload)
        gate.open()
        assert answer.result().status == 200
    assert server.popen.wait(PATIENCE) == 0


def test_gunicorn_refuses_a_wrong_set_up_in_one_sentence(run_office, free_port):
    server = run_office.start(*GUNICORN, "--bind", f"127.0.0.1:{free_port}", program="gunicorn")
    assert server.popen.wait(PATIENCE) == 1
    assert server.log.splitlines()[-1].startswith("There is no database in")


def test_serve_answers_head_with_the_length_and_no_body(run_office, free_port):
    run_office("upgrade")
    run_office.start("serve", "--port", free_port).wait_for_port(free_port)
    with socket.create_connection(("127.0.0.1", free_port), PATIENCE) as link:
        link.sendall(b"HEAD /api/v1/lists HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        head, _blank, body = link.makefile("rb").read().partition(b"\r\n\r\n")
    assert (head[:15], b"Content-Length: 2\r\n" in head, body) == (b"HTTP/1.1 200 OK", True, b"")
