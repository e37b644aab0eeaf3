from django.db import migrations
from django.db.backends.base.base import BaseDatabaseWrapper

_NAME_WORDS = "to_tsvector('simple', search_name || ' ' || latin_name)"


def index_names(database: BaseDatabaseWrapper) -> None:
    if database.vendor == "postgresql":
        with database.cursor() as cursor:
            cursor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
            for column in ("search_name", "latin_name"):
                cursor.execute(
                    f"CREATE INDEX {column}_trigrams ON players_player USING gin ({column} gin_trgm_ops)"
                )
            # With fastupdate, each of a search's hundreds of look-ups would read all the pending entries.
            cursor.execute(
                f"CREATE INDEX name_words ON players_player USING gin ({_NAME_WORDS}) WITH (fastupdate = off)"
            )


def unindex_names(database: BaseDatabaseWrapper) -> None:
    if database.vendor == "postgresql":
        with database.cursor() as cursor:
            cursor.execute("DROP INDEX search_name_trigrams, latin_name_trigrams, name_words")


def leave_room_for_updates(database: BaseDatabaseWrapper) -> None:
    """A release ends many standings. With room in their pages, that need not touch the index."""
    if database.vendor == "postgresql":
        with database.cursor() as cursor:
            cursor.execute("ALTER TABLE players_standing SET (fillfactor = 60)")


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    operations = [
        migrations.RunPython(
            lambda apps, editor: index_names(editor.connection),
            lambda apps, editor: unindex_names(editor.connection),
        ),
        migrations.RunPython(
            lambda apps, editor: leave_room_for_updates(editor.connection), migrations.RunPython.noop
        ),
    ]
