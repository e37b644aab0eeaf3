from django.db import migrations

from federation.database import index_event_words, unindex_event_words


class Migration(migrations.Migration):
    dependencies = [("players", "0002_postgresql"), ("tournaments", "0001_initial")]

    operations = [
        migrations.RunPython(
            lambda apps, editor: index_event_words(editor.connection),
            lambda apps, editor: unindex_event_words(editor.connection),
        )
    ]
