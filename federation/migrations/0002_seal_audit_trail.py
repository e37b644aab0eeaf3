from django.db import migrations

from federation.database import seal_audit_trail, unseal_audit_trail


class Migration(migrations.Migration):
    dependencies = [("federation", "0001_initial")]

    operations = [
        migrations.RunPython(
            lambda apps, editor: seal_audit_trail(editor.connection),
            lambda apps, editor: unseal_audit_trail(editor.connection),
        )
    ]
