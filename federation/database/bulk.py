"""Writing and reading many rows at once."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import F, Lookup, Model, QuerySet, Value
from django.db.models.sql.compiler import SQLCompiler

Item = TypeVar("Item")


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert plain values, ten times as fast as `bulk_create`. Each value must have its column's type."""
    table = connection.ops.quote_name(model._meta.db_table)
    names = ", ".join(map(connection.ops.quote_name, columns))
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            types = {
                field.column: field.cast_db_type(connection) or "" for field in model._meta.concrete_fields
            }
            with cursor.copy(f"COPY {table} ({names}) FROM STDIN (FORMAT BINARY)") as copy:
                copy.set_types([_without_length(types[column]) for column in columns])
                for row in rows:
                    copy.write_row(row)
        else:
            is_json = [model._meta.get_field(column).get_internal_type() == "JSONField" for column in columns]
            if any(is_json):
                rows = (
                    [json.dumps(cell) if encode else cell for cell, encode in zip(row, is_json, strict=True)]
                    for row in rows
                )
            places = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {table} ({names}) VALUES ({places})", list(rows))


def update_rows(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Set plain values, far faster than `bulk_update`. Each row ends with its key."""
    quote = connection.ops.quote_name
    settings = ", ".join(f"{quote(column)} = %s" for column in columns)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quote(model._meta.db_table)} SET {settings} WHERE id = %s", rows)


def _without_length(sql_type: str) -> str:
    name, *_length = sql_type.partition("(")
    return name


def among(field: str, keys: Iterable[int]) -> "_Among":
    """A filter like `field__in`, for any number of keys. They travel as one parameter."""
    return _Among(F(field), Value(",".join(map(str, keys))))


class _Among(Lookup[Any]):
    prepare_rhs = False

    def as_sql(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper) -> tuple[str, tuple[Any, ...]]:
        column, _none = self.process_lhs(compiler, connection)
        if connection.vendor == "postgresql":
            # Without a cast the array takes the column's type. Only then does PostgreSQL hash the keys.
            return f"{column} = ANY(%s)", (f"{{{self.rhs.value}}}",)
        return f"{column} IN (SELECT value FROM json_each(%s))", (f"[{self.rhs.value}]",)


def plain_rows(rows: QuerySet[Any, tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Fetch a `values_list` of numbers, texts, dates and booleans, skipping the ORM's per-row work."""
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        return list(cursor.fetchall())


def in_batches(values: Iterable[Item]) -> Iterator[list[Item]]:
    """For `IN (...)`: few enough values for SQLite's limit on a query's parameters."""
    remaining = iter(values)
    while batch := list(islice(remaining, 10_000)):
        yield batch
