"""The trail knows a program as an actor. Only the choices change, so the table keeps its seal."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0014_fide_federation"),
    ]

    operations = [
        migrations.AlterField(
            model_name="auditentry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("official", "An official"),
                    ("system", "The office"),
                    ("visitor", "A visitor"),
                    ("link", "The holder of a private link"),
                    ("program", "A program"),
                    ("", "Not recorded"),
                ],
                default="",
                max_length=8,
                verbose_name="who",
            ),
        ),
    ]
