from django.db import migrations

from federation.database import index_names, unindex_names


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    operations = [
        migrations.RunPython(
            lambda apps, editor: index_names(editor.connection),
            lambda apps, editor: unindex_names(editor.connection),
        )
    ]
