from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0013_forwardings_of_0_1_0")]

    operations = [migrations.RemoveField(model_name="report", name="forwarded_on")]
