import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def note_earlier_changes(apps: Apps, schema_editor: object) -> None:
    BirthChange = apps.get_model("players", "BirthChange")
    changed = apps.get_model("players", "Player").objects.exclude(birth_year_changed_at=None)
    keys = changed.filter(erased=False).values_list("pk", flat=True)
    BirthChange.objects.bulk_create([BirthChange(player_id=key) for key in keys], batch_size=2000)


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0008_more_of_recognised_lists"),
    ]

    operations = [
        migrations.CreateModel(
            name="BirthChange",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                (
                    "state",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "Open"), (1, "Applied"), (2, "Left")], default=0
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="birth_change",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.RunPython(note_earlier_changes, migrations.RunPython.noop),
    ]
