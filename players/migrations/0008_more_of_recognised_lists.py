from django.db import migrations, models


def text_column(name: str, length: int) -> migrations.RunSQL:
    """`AddField` would have SQLite copy the table's millions of rows. This touches none."""
    field = models.CharField(blank=True, db_default="", max_length=length)
    return migrations.RunSQL(
        f"ALTER TABLE players_recognisedentry ADD COLUMN {name} varchar({length}) DEFAULT '' NOT NULL",
        f"ALTER TABLE players_recognisedentry DROP COLUMN {name}",
        state_operations=[migrations.AddField("recognisedentry", name, field)],
    )


class Migration(migrations.Migration):
    dependencies = [("players", "0007_past_lists")]

    operations = [
        text_column("federation", 3),
        text_column("sex", 1),
        *(
            migrations.AddField("recognisedentry", f"{speed}_{figure}", models.SmallIntegerField(null=True))
            for figure in ("games", "k")
            for speed in ("standard", "rapid", "blitz")
        ),
        migrations.AddField("recognisedlist", "left_out", models.JSONField(default=list)),
        migrations.AddField(
            "recognisedlist",
            "source_name",
            models.CharField(blank=True, db_default="", max_length=60, verbose_name="federation"),
        ),
        migrations.AlterField(
            "recognisedlist",
            "source",
            models.CharField(
                choices=[("fide", "FIDE"), ("fsi", "FSI"), ("other", "another federation")],
                max_length=5,
                verbose_name="source",
            ),
        ),
    ]
