from django.db import migrations
from django.db.backends.base.base import BaseDatabaseWrapper


def index_event_words(database: BaseDatabaseWrapper) -> None:
    """For `icontains`, which Django writes with UPPER."""
    if database.vendor == "postgresql":
        columns = ", ".join(f"upper({column}) gin_trgm_ops" for column in ("name", "city", "festival"))
        with database.cursor() as cursor:
            cursor.execute(f"CREATE INDEX event_words ON tournaments_event USING gin ({columns})")


def unindex_event_words(database: BaseDatabaseWrapper) -> None:
    if database.vendor == "postgresql":
        with database.cursor() as cursor:
            cursor.execute("DROP INDEX event_words")


class Migration(migrations.Migration):
    dependencies = [("players", "0002_postgresql"), ("tournaments", "0001_initial")]

    operations = [
        migrations.RunPython(
            lambda apps, editor: index_event_words(editor.connection),
            lambda apps, editor: unindex_event_words(editor.connection),
        )
    ]
