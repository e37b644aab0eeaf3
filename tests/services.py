"""Fixtures for the real parts: Redis, PostgreSQL, S3, Chromium and the `rating-office` command."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import boto3
import psycopg
import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.db import connections
from playwright.sync_api import sync_playwright

from tests.processes import OfficeCommand, Process

CHECKOUT = Path(__file__).resolve().parent.parent
LOOPBACK = {"127.0.0.1", "localhost", "::1"}
POSTGRES_NOT_INSTALLED = 3
# Playwright's own way to block requests turns the browser's cache off.
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def find_program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    pytest.skip(f"{names[0]} is not installed (not on the PATH).")


@pytest.fixture
def free_port():
    return find_free_port()


@pytest.fixture
def redis_url(tmp_path):
    """An empty Redis of the test's own."""
    port = find_free_port()
    command = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    server = Process(command, log_path=tmp_path / "redis.log", cwd=tmp_path)
    try:
        server.wait_for_port(port)
        yield f"redis://127.0.0.1:{port}/0"
    finally:
        server.stop()


class S3:
    """moto's server, with one empty bucket. `env` has the office's settings for it."""

    def __init__(self, folder):
        port = find_free_port()
        self.server_url = f"http://127.0.0.1:{port}"
        self.env = {
            "RATING_OFFICE_S3_URL": f"{self.server_url}/bucket/office",
            "RATING_OFFICE_S3_KEY_ID": "dummy",
            "RATING_OFFICE_S3_SECRET": "dummy",
        }
        command = [sys.executable, "-m", "moto.server", "--host", "127.0.0.1", "--port", port]
        self.port, self.process = port, Process(command, log_path=folder / "s3.log", cwd=folder)

    def make_bucket(self):
        self.process.wait_for_port(self.port)
        keys = {"aws_access_key_id": "dummy", "aws_secret_access_key": "dummy"}
        s3 = boto3.resource("s3", endpoint_url=self.server_url, region_name="us-east-1", **keys)
        self.bucket = s3.create_bucket(Bucket="bucket")

    def names(self, start=""):
        files = self.bucket.objects.filter(Prefix=f"office/{start}")
        return [file.key.removeprefix("office/") for file in files]

    def read(self, name):
        return self.bucket.Object(f"office/{name}").get()["Body"].read()


@pytest.fixture
def s3(tmp_path):
    server = S3(tmp_path)
    try:
        server.make_bucket()
        yield server
    finally:
        server.process.stop()


@pytest.fixture(scope="session")
def postgres_server():
    if url := os.environ.get("TEST_DATABASE_URL"):
        yield url
        return
    script = CHECKOUT / ".ci" / "postgres"
    # Not under pytest's own folder, which the postgres user may not enter.
    with tempfile.TemporaryDirectory(prefix="rating-office-postgres-") as folder:
        command = ["bash", script, "start", folder, str(find_free_port())]
        started = subprocess.run(command, capture_output=True, text=True)
        if started.returncode == POSTGRES_NOT_INSTALLED:
            pytest.skip("PostgreSQL is not installed, and TEST_DATABASE_URL is not set.")
        assert started.returncode == 0, started.stderr
        yield started.stdout.strip()
        subprocess.run(["bash", script, "stop", folder], check=True)


@pytest.fixture
def postgres_url(postgres_server):
    """A new, empty UTF-8 database."""
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(postgres_server, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0")
        yield urlsplit(postgres_server)._replace(path=f"/{name}").geturl()
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def run_office(tmp_path):
    """The real command in a home of its own: `run_office("init", ...)`, `run_office.start("serve")`."""
    command = OfficeCommand(Path(sys.executable).with_name("rating-office"), tmp_path)
    yield command
    command.stop_all()


def watch(context):
    """The list that will hold a browser's console errors and its requests to other hosts."""
    faults, refused_pages = [], set()

    def on_response(response):
        # Chromium logs a 403 or 404 page as an error, but a test may open one on purpose.
        if response.request.is_navigation_request() and 400 <= response.status < 500:
            refused_pages.add(response.url)

    def on_console(message):
        url = message.location["url"]
        expected = url in refused_pages and message.text.startswith("Failed to load resource")
        if message.type == "error" and not expected:
            faults.append(f"Console error at {url}: {message.text}")

    def on_request(request):
        if urlsplit(request.url).hostname not in {*LOOPBACK, None}:
            faults.append(f"Request to another host: {request.url}")

    context.on("response", on_response)
    context.on("console", on_console)
    context.on("weberror", lambda error: faults.append(f"Script error: {error.error}"))
    context.on("request", on_request)
    return faults


def cacheable(serve):
    """Or the browser asks the live server for a dozen static files again on each page."""

    def serve_once(handler, request):
        response = serve(handler, request)
        response["Cache-Control"] = "max-age=3600"
        return response

    return serve_once


@pytest.fixture
def page(monkeypatch):
    """A Chromium tab. A console error or a request to another host fails the test."""
    chromium = find_program("chromium", "chromium-browser", "google-chrome")
    # Django takes Playwright's event loop for async code. The loop ends with the test, to spare the others.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    monkeypatch.setattr(StaticFilesHandler, "serve", cacheable(StaticFilesHandler.serve))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[ONLY_LOOPBACK])
        context = browser.new_context(locale="en-GB")
        faults = watch(context)
        yield context.new_page()
        browser.close()
        connections.close_all()  # Under the loop, Django opened connections of its own.
    assert not faults, "\n".join(faults)
