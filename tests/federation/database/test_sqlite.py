"""Checkpoints of SQLite's write-ahead log, on real files."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import ConnectionHandler

from federation.database import upkeep
from federation.database.sqlite.base import LOG_LIMIT

MB = 2**20


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    """Opens one more connection to the same file, with the office's engine."""
    options = {"init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF", "timeout": 60}
    database = {"ENGINE": "federation.database.sqlite", "NAME": tmp_path / "db", "OPTIONS": options}
    opened = []

    def connect():
        opened.append(connection := ConnectionHandler({"default": database})["default"])
        connection.inc_thread_sharing()
        run(connection, "CREATE TABLE IF NOT EXISTS data (value)")
        return connection

    with django_db_blocker.unblock():
        yield connect
        for connection in opened:
            connection.close()


def run(connection, statement):
    with connection.cursor() as cursor:
        return cursor.execute(statement).fetchall()


def commit(connection, size):
    run(connection, "BEGIN IMMEDIATE")
    run(connection, f"INSERT INTO data VALUES (zeroblob({size}))")
    connection.commit()


def test_the_office_leaves_no_checkpoint_to_sqlite(run_office):
    code = (
        "from django.db import connection as c\n"
        "for name in 'journal_mode', 'wal_autocheckpoint': print(*c.cursor().execute(f'PRAGMA {name}'))"
    )
    for url in ("", f"sqlite:///{run_office.folder / 'other.sqlite3'}"):
        assert run_office("shell", "-v0", "-c", code, env={"DATABASE_URL": url}).stdout == "('wal',)\n(0,)\n"


def test_no_commit_is_lost_to_a_checkpoint_that_meets_a_reset_of_the_log(connect, tmp_path):
    """Without the write lock, SQLite 3.40 loses one within a few rounds.

    A checkpoint drops its memory map between the two steps that a reset must not come between. A large map
    makes that moment long enough to hit.
    """
    checkpointer, writer = connect(), connect()
    run(writer, "CREATE TABLE commits (number)")
    commit(writer, 32 * MB)
    run(checkpointer, f"PRAGMA mmap_size={128 * MB}")
    with ThreadPoolExecutor() as pool:
        for done in range(1, 61):
            run(checkpointer, "SELECT hex(substr(value, -1)) FROM data WHERE rowid = 1")
            commit(writer, 200_000)
            writer.checkpoint()
            racing = pool.submit(checkpointer.checkpoint)
            for _commit in range(5):
                run(writer, "INSERT INTO commits VALUES (1)")
            racing.result()
            run(writer, "INSERT INTO commits VALUES (1)")
            assert writer.empty_log()
            with closing(sqlite3.connect(tmp_path / "db")) as fresh:
                assert fresh.execute("SELECT count(*) FROM commits").fetchone() == (6 * done,)
    assert run(writer, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("way", ["transactions", "statements"])
def test_the_log_stays_small_while_another_connection_is_open(connect, way):
    idle, sizes = connect(), []
    writer = connect()
    for _megabyte in range(20):
        if way == "transactions":
            commit(writer, MB)
        else:
            run(writer, f"INSERT INTO data VALUES (zeroblob({MB}))")
            writer.close()
        sizes.append(idle.log_size())
    assert MB < max(sizes) < LOG_LIMIT + 2 * MB
    assert run(idle, "SELECT count(*) FROM data") == [(20,)]


def test_a_long_reader_keeps_its_snapshot_and_holds_up_no_writer(connect):
    reader, writer = connect(), connect()
    run(reader, "BEGIN")
    assert run(reader, "SELECT count(*) FROM data") == [(0,)]
    for _commit in range(3):
        commit(writer, LOG_LIMIT)
    assert run(reader, "SELECT count(*) FROM data") == [(0,)]
    assert not writer.empty_log()

    run(reader, "ROLLBACK")
    for _commit in range(2):
        commit(writer, 1)
    assert writer.log_size() <= LOG_LIMIT


def test_erasure_waits_for_a_reader_without_holding_up_a_writer(connect, tmp_path, monkeypatch):
    def meanwhile(_seconds):
        run(other, "INSERT INTO data VALUES ('Aster')")
        reader.connection.rollback()
        monkeypatch.setattr(upkeep.time, "sleep", lambda _seconds: None)

    reader, other, eraser = connect(), connect(), connect()
    run(eraser, "INSERT INTO data VALUES ('Ilsabet')")
    run(reader, "BEGIN")
    run(reader, "SELECT * FROM data")
    run(eraser, "DELETE FROM data")
    monkeypatch.setattr(upkeep, "connection", eraser)
    monkeypatch.setattr(upkeep.time, "sleep", meanwhile)

    assert upkeep.remove_deleted_bytes()
    assert run(reader, "SELECT * FROM data") == [("Aster",)]
    assert [path.name for path in tmp_path.iterdir() if b"Ilsabet" in path.read_bytes()] == []


def test_an_emptied_log_holds_nothing_of_before(connect, tmp_path):
    _idle, writer = connect(), connect()
    for _commit in range(3):
        run(writer, "INSERT INTO data VALUES ('Ilsabet')")
    assert b"Ilsabet" in (tmp_path / "db-wal").read_bytes()
    assert writer.empty_log()
    assert b"Ilsabet" not in (tmp_path / "db-wal").read_bytes()
