"""All the SQL that differs between PostgreSQL and SQLite."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

Value = TypeVar("Value")


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Bulk insert of plain values, ten times faster than `bulk_create`. Give dates and JSON as text."""
    table = connection.ops.quote_name(model._meta.db_table)
    names = ", ".join(map(connection.ops.quote_name, columns))
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} ({names}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(
                f"INSERT INTO {table} ({names}) VALUES ({', '.join(['%s'] * len(columns))})", list(rows)
            )


def in_batches(values: Iterable[Value]) -> Iterator[list[Value]]:
    """For `IN (...)`: few enough values for SQLite's limit on a query's parameters."""
    remaining = iter(values)
    while batch := list(islice(remaining, 10_000)):
        yield batch
