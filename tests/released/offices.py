"""Fixtures for the office that release 0.1.0 stored. 0.1.0/README.md says what it holds."""

import gzip
import json
import sys
from datetime import date
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps

from federation.backups.rows import columns_of, from_lines
from federation.database.dumps import load_table, set_last_id
from tests.processes import OfficeCommand

FILES = Path(__file__).with_name("0.1.0")
LEFT_ON = date(2025, 5, 20)
OUR_APPS = ("federation", "players", "tournaments", "ratings")


def put_old_database(command):
    command.home.mkdir()
    (command.home / "office.sqlite3").write_bytes(gzip.decompress((FILES / "office.sqlite3.gz").read_bytes()))


@pytest.fixture(scope="session")
def upgraded_home(tmp_path_factory):
    """The real command, on 0.1.0's database after `upgrade`. Tests share it, so change nothing in it."""
    command = OfficeCommand(Path(sys.executable).with_name("rating-office"), tmp_path_factory.mktemp("old"))
    put_old_database(command)
    command("upgrade")
    command("backup", "upgraded.zip")
    return command


@pytest.fixture
def upgraded_office(upgraded_home, db, clock):
    """A copy of that office in the test database, in place of `office`, on the day when it was left."""
    clock(LEFT_ON)
    with ZipFile(upgraded_home.folder / "upgraded.zip") as backup:
        tables = json.loads(backup.read("manifest.json"))["tables"]
        for model in apps.get_models(include_auto_created=True):
            if model._meta.app_label in OUR_APPS and (table := tables.get(name := model._meta.db_table)):
                kinds = [columns_of(model)[column] for column in table["columns"]]
                load_table(
                    name, table["columns"], from_lines(kinds, backup.read(f"{name}.jsonl").splitlines())
                )
                set_last_id(model, table["last_id"])
