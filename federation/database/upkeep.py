"""The database's encoding, its planner's statistics and its free space."""

from django.db import connection
from django.db.models import Model


def refresh_statistics(*models: type[Model]) -> None:
    """For rows that autovacuum misses: a long transaction's, or a small share of a very large table."""
    if connection.vendor == "postgresql":
        tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {tables}")


def speaks_utf8() -> bool:
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        return bool(cursor.fetchone()[0] == "UTF8")


def analyse_tables() -> None:
    """After a bulk load, PostgreSQL's planner still takes the tables to be empty."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


def remove_deleted_bytes() -> bool:
    """From SQLite's file and log. False if a reader was in the way. PostgreSQL overwrites them in time."""
    if connection.vendor != "sqlite":
        return True
    if connection.in_atomic_block:
        return False
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        is_busy, *_pages = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy
