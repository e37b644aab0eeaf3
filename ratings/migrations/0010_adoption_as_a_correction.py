from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0009_privacy_of_0_1_0"),
    ]

    operations = [
        migrations.AlterField(
            model_name="correction",
            name="kind",
            field=models.CharField(
                choices=[
                    ("report", "An event's report was corrected"),
                    ("withdrawal", "An event was withdrawn"),
                    ("missed", "An event was put into the month that it belonged to"),
                    ("opening", "An opening rating was corrected"),
                    ("merge", "Two entries of one player were merged"),
                    ("unmerge", "A merge of two players was undone"),
                    ("adoption", "A recognised rating was adopted after the list came out"),
                ],
                max_length=12,
                verbose_name="kind",
            ),
        ),
    ]
