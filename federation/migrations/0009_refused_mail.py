from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0008_change_count"),
    ]

    operations = [
        migrations.AddField(
            model_name="mail",
            name="failures",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="mail",
            name="refused_at",
            field=models.DateTimeField(null=True, verbose_name="refused for good"),
        ),
    ]
