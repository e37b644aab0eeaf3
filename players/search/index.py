"""The SQL for PostgreSQL's indexes on names."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, transaction

# This must match the expression of the index `name_words` exactly, or PostgreSQL will not use the index.
_NAME_WORDS = "to_tsvector('simple', search_name || ' ' || latin_name)"


def has_trigrams() -> bool:
    return connection.vendor == "postgresql"


def _query_using_index(query: str, *values: str | int) -> list[Any]:
    """Run a one-column query on an index. Under a LIMIT the planner would otherwise scan the table."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(query, values)
        found = [value for (value,) in cursor.fetchall()]
        cursor.execute("SET LOCAL enable_seqscan TO DEFAULT")
    return found


def words_in_names(words: Iterable[str]) -> list[str]:
    """PostgreSQL only. Return those of the folded words that occur in some player's name."""
    query = f"""
        SELECT word FROM unnest(string_to_array(%s, ' ')) word
        WHERE EXISTS (SELECT FROM players_player WHERE {_NAME_WORDS} @@ word::tsquery OFFSET 0)"""
    return _query_using_index(query, " ".join(words))


def public_players_named(
    spellings: Sequence[Iterable[str]], limit: int, *, as_prefixes: bool = False, with_past: bool = True
) -> list[int]:
    """PostgreSQL only. The keys of public players whose name has one folded spelling of every word."""
    ending = ":*" if as_prefixes else ""
    either = (" | ".join(spelling + ending for spelling in word) for word in spellings)
    query = f"""
        SELECT id FROM players_player
        WHERE {_NAME_WORDS} @@ %s::tsquery AND NOT withheld AND merged_into_id IS NULL
            AND (%s OR NOT from_past_list) LIMIT %s"""
    return _query_using_index(query, " & ".join(f"({word})" for word in either), with_past, limit)


def similar_players(
    sought: Iterable[tuple[str, int | None]], limit: int, *, with_past: bool
) -> list[list[int]]:
    """PostgreSQL only. For each folded name and year of birth, the players who share most trigrams."""
    # A full name is compared with whole names. A lone word, or one with an initial, with parts of names.
    query = """
        SELECT id FROM players_player WHERE (%(name)s {like} search_name OR %(name)s {like} latin_name)
            AND (%(with_past)s OR NOT from_past_list)
        ORDER BY greatest(similarity(search_name, %(name)s), similarity(latin_name, %(name)s))
            + CASE WHEN birth_year = %(year)s THEN 0.15 ELSE 0 END DESC, id
        LIMIT %(limit)s"""
    found = []
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL pg_trgm.similarity_threshold = 0.4")
        cursor.execute("SET LOCAL pg_trgm.word_similarity_threshold = 0.5")
        # The planner assumes that a trigram comparison is cheap, and would run one for every row.
        cursor.execute("SET LOCAL enable_seqscan = off")
        for name, year in sought:
            like = "%%" if sum(len(word) > 3 for word in name.split()) > 1 else "<%%"
            values = {"name": name, "year": year, "limit": limit, "with_past": with_past}
            cursor.execute(query.format(like=like), values)
            found.append([key for (key,) in cursor.fetchall()])
        cursor.execute("SET LOCAL enable_seqscan TO DEFAULT")
    return found
