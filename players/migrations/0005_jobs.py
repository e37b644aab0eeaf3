from typing import Any

import django.utils.timezone
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def go_on_as_jobs(apps: Apps, schema_editor: object) -> None:
    """A list that was being loaded becomes a job of an officer's, with the file that was kept for it."""
    officer = apps.get_model("federation", "User").objects.filter(is_officer=True, is_active=True).first()
    loading: Any = apps.get_model("players", "RecognisedList").objects.filter(state="loading")
    for each in loading.order_by("pk"):
        apps.get_model("federation", "Job").objects.create(
            key=each.spool,
            kind="players.recognised.jobs.load",
            title="Loading a recognised list",
            about=each.file_name,
            owner=officer,
            language=settings.LANGUAGE_CODE,
            file=f"recognised/{each.spool}",
            page="/admin/players/recognisedlist/",
            arguments={
                "name": ["plain", each.file_name],
                "month": ["date", each.month.isoformat()],
                "speed": ["plain", each.speed],
            },
        )
    loading.update(state="deleted")


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0010_jobs"),
        ("players", "0004_traces_and_take_ins"),
    ]

    operations = [
        migrations.RunPython(go_on_as_jobs, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name="recognisedlist",
            name="percent",
        ),
        migrations.RemoveField(
            model_name="recognisedlist",
            name="speed",
        ),
        migrations.RemoveField(
            model_name="recognisedlist",
            name="spool",
        ),
        migrations.AddField(
            model_name="recognisedlist",
            name="loaded_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
    ]
