"""Reading and loading whole tables, for backups."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import Max, Model


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Let all queries inside see one snapshot, without blocking writers.

    An open transaction is used as it is.
    """
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` begins IMMEDIATE, which takes the one write lock.
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


@contextmanager
def stream_table(table: str, columns: Sequence[str]) -> Iterator[Iterable[tuple[Any, ...]]]:
    """One row at a time, because a row may hold an uploaded file."""
    quote = connection.ops.quote_name
    query = f"SELECT {', '.join(map(quote, columns))} FROM {quote(table)}"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with closing(cursor.stream(query)) as rows:
                yield rows
        else:
            yield cursor.execute(query)


def load_table(table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Replace a table's rows, in constant memory. Dates, times and JSON are given as text."""
    quote = connection.ops.quote_name
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute(f"DELETE FROM {quote(table)}")
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({places})", rows)  # type: ignore[arg-type]


def last_id(model: type[Model]) -> int:
    """The highest id given out, even if its row is gone. 0 if there was none."""
    table, key = model._meta.db_table, model._meta.auto_field
    if key is None:
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [connection.ops.quote_name(table), key.column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        (counter,) = cursor.fetchone()
    return max(counter or 0, model._base_manager.aggregate(last=Max("pk"))["last"] or 0)


def set_last_id(model: type[Model], last: int) -> None:
    table, key = model._meta.db_table, model._meta.auto_field
    if key is None or not last:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [connection.ops.quote_name(table), key.column, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
