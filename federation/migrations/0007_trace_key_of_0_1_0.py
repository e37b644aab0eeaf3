"""An older office gets the same key each time that it, or any backup of it, is upgraded."""

from datetime import UTC
from hashlib import sha256

from django.apps.registry import Apps
from django.db import migrations


def derive_key(apps: Apps, schema_editor: object) -> None:
    """From the microseconds of its founding, which no page shows and the sealed trail keeps."""
    founding = apps.get_model("federation", "AuditEntry").objects.order_by("pk")[:2]
    moments = " ".join(entry.at.astimezone(UTC).isoformat() for entry in founding)
    apps.get_model("federation", "Office").objects.update(trace_key=sha256(moments.encode()).hexdigest())


class Migration(migrations.Migration):
    dependencies = [("federation", "0006_mail_and_trace_key")]

    operations = [migrations.RunPython(derive_key, migrations.RunPython.noop)]
