"""The database's encoding, its planner's statistics, its free space, and a lock for its upkeep."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import Model

UPKEEP_LOCK = int.from_bytes(b"rating")  # Any number will do.


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Wait until no other machine is inside such a block. SQLite has only one machine."""
    if connection.vendor != "postgresql":
        yield
        return
    # On a connection of its own, because migrations commit as they go.
    with connection.get_new_connection(connection.get_connection_params()) as holder:
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [UPKEEP_LOCK])
        yield


def refresh_statistics(*models: type[Model]) -> None:
    """Update PostgreSQL's planner statistics for these models' tables, or for all tables if none is given.

    After a bulk load the planner still takes the tables to be empty. Autovacuum also misses the rows of a
    long transaction, and a small share of a very large table.
    """
    if connection.vendor == "postgresql":
        tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {tables}")


def is_utf8() -> bool:
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        (encoding,) = cursor.fetchone()
        return bool(encoding == "UTF8")


def remove_deleted_bytes() -> bool:
    """Remove deleted data from SQLite's file and log.

    Return False if a reader or an open transaction prevented it. PostgreSQL overwrites deleted data in time.
    """
    if connection.vendor != "sqlite":
        return True
    if connection.in_atomic_block:
        return False
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
    sqlite: Any = connection  # See federation/database/sqlite/.
    for _attempt in range(60):
        if sqlite.empty_log():
            return True
        # Let the readers end that hold up a checkpoint, and then those that began before it.
        time.sleep(0.5)
        sqlite.checkpoint()
        time.sleep(0.5)
    return False
