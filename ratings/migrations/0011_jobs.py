from shutil import rmtree

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations


def delete_prepared_files(apps: Apps, schema_editor: object) -> None:
    """Jobs keep them now. In the old folder, no erasure would reach them."""
    rmtree(settings.HOME / "list-files", ignore_errors=True)


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0010_adoption_as_a_correction"),
    ]

    operations = [
        migrations.RunPython(delete_prepared_files, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name="pendingimport",
            name="fingerprint",
        ),
        migrations.RemoveField(
            model_name="whatif",
            name="months_done",
        ),
    ]
