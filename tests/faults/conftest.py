"""The story's office is founded once for each database, and every test gets a copy."""

import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest

from tests.faults.office import Site
from tests.faults.servers import Postgres, Redis
from tests.processes import OfficeCommand
from tests.services import CHECKOUT


def run_on(cluster, statement):
    with psycopg.connect(cluster.url("postgres"), autocommit=True) as server:
        server.execute(statement)


@pytest.fixture(scope="session")
def cluster():
    # Not under pytest's own folder, which the postgres user may not enter.
    with tempfile.TemporaryDirectory(prefix="rating-office-postgres-") as folder:
        cluster = Postgres(folder)
        cluster.start()
        run_on(cluster, "CREATE DATABASE story")
        yield cluster
        cluster.stop()


@pytest.fixture(scope="session")
def founded_home(tmp_path_factory):
    @cache
    def found(url):
        python = OfficeCommand(Path(sys.executable), tmp_path_factory.mktemp("story"))
        python("-m", "tests.faults.story", env={"DATABASE_URL": url, "PYTHONPATH": str(CHECKOUT)})
        return python.home

    return found


@pytest.fixture(params=["sqlite", "postgresql"])
def engine(request):
    return request.param


@pytest.fixture
def redis(tmp_path):
    server = Redis(tmp_path)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def site(request, engine, founded_home, redis, run_office):
    story_url = url = ""
    if engine == "postgresql":
        cluster, name = request.getfixturevalue("cluster"), f"copy_{uuid4().hex}"
        story_url, url = cluster.url("story"), cluster.url(name)
    shutil.copytree(founded_home(story_url), run_office.home)
    if url:
        run_on(cluster, f"CREATE DATABASE {name} TEMPLATE story")
    run_office.env |= {
        "DATABASE_URL": url,
        "CELERY_BROKER_URL": redis.url,
        "RATING_OFFICE_TICK_SECONDS": "0.5",
        "PYTHONPATH": str(CHECKOUT),
    }
    yield Site(run_office)
    for process in run_office.started:
        process.kill()
