from django.db import migrations

from federation.database import index_names, leave_room_for_updates, unindex_names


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
