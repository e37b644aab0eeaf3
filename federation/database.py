"""All the SQL that differs between PostgreSQL and SQLite."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import F, Lookup, Model, QuerySet, Value
from django.db.models.sql.compiler import SQLCompiler

Item = TypeVar("Item")


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Bulk insert of plain values, ten times faster than `bulk_create`. Give JSON as text."""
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
            cursor.executemany(
                f"INSERT INTO {table} ({names}) VALUES ({', '.join(['%s'] * len(columns))})", list(rows)
            )


def among(field: str, keys: Iterable[int]) -> "_Among":
    """A filter like `field__in`, for any number of keys. They travel as one parameter."""
    return _Among(F(field), Value(",".join(map(str, keys))))


class _Among(Lookup[Any]):
    prepare_rhs = False

    def as_sql(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper) -> tuple[str, tuple[Any, ...]]:
        column, _none = self.process_lhs(compiler, connection)
        if connection.vendor == "postgresql":
            return f"{column} = ANY(%s::bigint[])", (f"{{{self.rhs.value}}}",)
        return f"{column} IN (SELECT value FROM json_each(%s))", (f"[{self.rhs.value}]",)


def leave_room_for_updates(database: BaseDatabaseWrapper) -> None:
    """A release ends many standings. With room in their pages, that need not touch the index."""
    if database.vendor == "postgresql":
        with database.cursor() as cursor:
            cursor.execute("ALTER TABLE players_standing SET (fillfactor = 60)")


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


def seal_audit_trail(database: BaseDatabaseWrapper) -> None:
    """Make the database refuse to change or remove an audit entry.

    SQLite loses triggers when a migration rebuilds their table: such a migration must seal it again.
    """
    table, cause = "federation_auditentry", "'The audit trail cannot be changed.'"
    if database.vendor == "postgresql":
        refuse = "EXECUTE FUNCTION audit_refuse()"
        statements = [
            "CREATE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = {cause}; END $$",
            f"CREATE TRIGGER audit_no_change BEFORE UPDATE OR DELETE ON {table} FOR EACH ROW {refuse}",
            f"CREATE TRIGGER audit_no_truncate BEFORE TRUNCATE ON {table} {refuse}",
        ]
    else:
        refuse = f"BEGIN SELECT RAISE(ABORT, {cause}); END"
        statements = [
            f"CREATE TRIGGER audit_no_update BEFORE UPDATE ON {table} {refuse}",
            f"CREATE TRIGGER audit_no_delete BEFORE DELETE ON {table} {refuse}",
            # INSERT OR REPLACE removes a row without firing the trigger above.
            f"CREATE TRIGGER audit_no_replace BEFORE INSERT ON {table} "
            f"WHEN EXISTS (SELECT 1 FROM {table} WHERE id = NEW.id) {refuse}",
        ]
    with database.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def unseal_audit_trail(database: BaseDatabaseWrapper) -> None:
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute("DROP FUNCTION audit_refuse() CASCADE")
        else:
            for name in ("update", "delete", "replace"):
                cursor.execute(f"DROP TRIGGER audit_no_{name}")


def has_trigrams() -> bool:
    return connection.vendor == "postgresql"


def index_names(database: BaseDatabaseWrapper) -> None:
    if database.vendor == "postgresql":
        with database.cursor() as cursor:
            cursor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
            for column in ("search_name", "latin_name"):
                cursor.execute(
                    f"CREATE INDEX {column}_trigrams ON players_player USING gin ({column} gin_trgm_ops)"
                )


def unindex_names(database: BaseDatabaseWrapper) -> None:
    if database.vendor == "postgresql":
        with database.cursor() as cursor:
            cursor.execute("DROP INDEX search_name_trigrams, latin_name_trigrams")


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
