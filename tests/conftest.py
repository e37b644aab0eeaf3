"""What holds for the whole suite: the `database` marker, and NO_SKIPS=1, under which a skip fails."""

import gc
import os
import threading
from importlib import import_module

import pytest
from django.db import transaction
from django.db.backends.base.operations import BaseDatabaseOperations
from django.utils import translation

pytest_plugins = [
    "tests.cast",
    "tests.children",
    "tests.services",
    "tests.mail_server",
    "tests.released.offices",
]

DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}


@pytest.hookimpl(tryfirst=True)  # Before `-m` selects.
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or DATABASE_FIXTURES.intersection(item.fixturenames):
            item.add_marker("database")


def pytest_collection_finish():
    """By default Python looks for cycles every 700 objects, and now and then through all of these."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 10, 20)


@pytest.fixture(scope="session", autouse=True)
def flush_past_the_seal():
    """Transactional tests end by emptying every table. The audit trail allows it just then."""
    seal = import_module("federation.migrations.0004_who_acted")
    flush = BaseDatabaseOperations.execute_sql_flush

    def unsealed_flush(operations, statements):
        with transaction.atomic(operations.connection.alias):
            seal.unseal(operations.connection)
            flush(operations, statements)
            seal.seal(operations.connection)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", unsealed_flush)
        yield


def fail_if_skipped(report):
    if os.environ.get("NO_SKIPS") == "1" and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"NO_SKIPS=1 allows no skip. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))


@pytest.fixture(autouse=True)
def runners_started(monkeypatch):
    """A runner's process would not find the test's database. tests/faults starts real ones."""
    started = []
    monkeypatch.setattr("federation.background.starting._keep_runner", lambda: started.append(True))
    monkeypatch.setattr("federation.background.starting._places", threading.Semaphore(1000))
    return started


@pytest.fixture(autouse=True)
def forget_the_language():
    """A request leaves its language active in the thread, where the next test would find it."""
    yield
    translation.deactivate()
