from datetime import date

from django.apps.registry import Apps
from django.db import migrations, models


def blank_unrated_figures(apps: Apps, schema_editor: object) -> None:
    """Release 0.1.0 took the FSI's figure for "unrated" as a rating, and did not read its FIDE column."""
    lists = apps.get_model("players", "RecognisedList").objects.filter(source="fsi")
    entries = apps.get_model("players", "RecognisedEntry").objects
    for each in lists:
        figure = 1399 if each.month >= date(2024, 3, 1) else 999
        entries.filter(listed_in=each, standard=figure).update(standard=None)
    lists.update(lacks_fide_column=True)


class Migration(migrations.Migration):
    dependencies = [("players", "0002_postgresql")]

    operations = [
        migrations.AddField(
            model_name="recognisedlist",
            name="lacks_fide_column",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.RunPython(blank_unrated_figures, migrations.RunPython.noop),
    ]
