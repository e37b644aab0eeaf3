from django.db import migrations, models


class Migration(migrations.Migration):
    """Only the field's name in Python changes. Its column stays."""

    dependencies = [("federation", "0007_trace_key_of_0_1_0")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("ratinglist", "revision", "change_count"),
                migrations.AlterField(
                    "ratinglist",
                    "change_count",
                    models.PositiveIntegerField(db_column="revision", default=0, editable=False),
                ),
            ]
        )
    ]
