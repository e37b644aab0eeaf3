"""All the SQL that differs between PostgreSQL and SQLite."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import F, Lookup, Max, Model, QuerySet, Value
from django.db.models.sql.compiler import SQLCompiler

Item = TypeVar("Item")
# Word for word as the index `name_words` has it, or PostgreSQL would not use that.
_NAME_WORDS = "to_tsvector('simple', search_name || ' ' || latin_name)"


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Bulk insert of plain values, ten times faster than `bulk_create`. Each must have its column's type."""
    table = connection.ops.quote_name(model._meta.db_table)
    names = ", ".join(map(connection.ops.quote_name, columns))
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            types = {
                field.column: field.cast_db_type(connection) or "" for field in model._meta.concrete_fields
            }
            with cursor.copy(f"COPY {table} ({names}) FROM STDIN (FORMAT BINARY)") as copy:
                copy.set_types([types[column].partition("(")[0] for column in columns])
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


def among(field: str, keys: Iterable[int]) -> "_Among":
    """A filter like `field__in`, for any number of keys. They travel as one parameter."""
    return _Among(F(field), Value(",".join(map(str, keys))))


class _Among(Lookup[Any]):
    prepare_rhs = False

    def as_sql(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper) -> tuple[str, tuple[Any, ...]]:
        column, _none = self.process_lhs(compiler, connection)
        if connection.vendor == "postgresql":
            # Uncast, it takes the column's own type. Only then does PostgreSQL hash the keys.
            return f"{column} = ANY(%s)", (f"{{{self.rhs.value}}}",)
        return f"{column} IN (SELECT value FROM json_each(%s))", (f"[{self.rhs.value}]",)


def refresh_statistics(*models: type[Model]) -> None:
    """For rows that autovacuum misses: a long transaction's, or a small share of a very large table."""
    if connection.vendor == "postgresql":
        tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {tables}")


def plain_rows(rows: QuerySet[Any, tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """A `values_list` of numbers, texts, days and flags, in one fetch and past the ORM's work on each row."""
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        return list(cursor.fetchall())


def in_batches(values: Iterable[Item]) -> Iterator[list[Item]]:
    """For `IN (...)`: few enough values for SQLite's limit on a query's parameters."""
    remaining = iter(values)
    while batch := list(islice(remaining, 10_000)):
        yield batch


def speaks_utf8() -> bool:
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        return bool(cursor.fetchone()[0] == "UTF8")


def has_trigrams() -> bool:
    return connection.vendor == "postgresql"


def _from_index(query: str, *values: str | int) -> list[Any]:
    """Under a LIMIT the planner would read the table and hope for an early find."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(query, values)
        found = [value for (value,) in cursor.fetchall()]
        cursor.execute("SET LOCAL enable_seqscan TO DEFAULT")
    return found


def words_in_names(words: Iterable[str]) -> list[str]:
    """PostgreSQL only. Those of these folded words that somebody's name has."""
    query = f"""
        SELECT word FROM unnest(string_to_array(%s, ' ')) word
        WHERE EXISTS (SELECT FROM players_player WHERE {_NAME_WORDS} @@ word::tsquery OFFSET 0)"""
    return _from_index(query, " ".join(words))


def public_players_named(spellings: Sequence[Iterable[str]], limit: int, *, begun: bool = False) -> list[int]:
    """PostgreSQL only. Players whose name has one folded spelling of each word, whole or as a beginning."""
    ending = ":*" if begun else ""
    either = (" | ".join(spelling + ending for spelling in word) for word in spellings)
    query = f"""
        SELECT id FROM players_player
        WHERE {_NAME_WORDS} @@ %s::tsquery AND NOT withheld AND merged_into_id IS NULL LIMIT %s"""
    return _from_index(query, " & ".join(f"({word})" for word in either), limit)


def similar_players(sought: Sequence[tuple[str, int | None]], limit: int) -> list[list[int]]:
    """PostgreSQL only. For each folded name and year of birth, the players who share most trigrams."""
    # Whole names are compared whole. A lone word, or a name with an initial, is sought within names.
    query = """
        SELECT id FROM players_player WHERE %(name)s {like} search_name OR %(name)s {like} latin_name
        ORDER BY greatest(similarity(search_name, %(name)s), similarity(latin_name, %(name)s))
            + CASE WHEN birth_year = %(year)s THEN 0.15 ELSE 0 END DESC, id
        LIMIT %(limit)s"""
    found = []
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL pg_trgm.similarity_threshold = 0.4")
        cursor.execute("SET LOCAL pg_trgm.word_similarity_threshold = 0.5")
        # The planner takes a trigram comparison to be cheap, and would make one for every row.
        cursor.execute("SET LOCAL enable_seqscan = off")
        for name, year in sought:
            like = "%%" if sum(len(word) > 3 for word in name.split()) > 1 else "<%%"
            cursor.execute(query.format(like=like), {"name": name, "year": year, "limit": limit})
            found.append([key for (key,) in cursor.fetchall()])
        cursor.execute("SET LOCAL enable_seqscan TO DEFAULT")
    return found


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Every query inside sees one moment, and no writer waits. A transaction under way is used as it is."""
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
    """Replace a table's rows, in flat memory. Days, times and JSON come as text."""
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
        counter = cursor.fetchone()[0]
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
