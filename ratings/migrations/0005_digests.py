from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ratings", "0004_shared_correction_drafts")]

    operations = [
        migrations.AddField(
            model_name="edition", name="digests", field=models.JSONField(default=dict, editable=False)
        ),
        migrations.AddField(model_name="run", name="digests", field=models.JSONField(default=dict)),
    ]
