"""Release 0.1.0 could leave a part with a stale last day. Open parts are dated by their games again."""

from django.apps.registry import Apps
from django.db import migrations
from django.utils.timezone import localdate


def date_open_parts(apps: Apps, schema_editor: object) -> None:
    """As known when each was last worked on. Days that the arbiter declared stand."""
    reports = apps.get_model("tournaments", "Report").objects
    trail = apps.get_model("federation", "AuditEntry").objects.order_by("pk")
    for report in reports.filter(state__in=["draft", "submitted"], part__gt=0, dated_on=None):
        versions = reports.filter(event=report.event_id, part=report.part).values_list("pk", flat=True)
        entries = trail.filter(subject__in=[f"report {key}" for key in versions])
        declared = entries.filter(act="Particulars declared")
        last = entries.filter(subject=f"report {report.pk}").last()
        if last and not any({"first_day", "last_day"} & set(entry.after) for entry in declared):
            reports.filter(pk=report.pk).update(dated_on=max(localdate(last.at), report.last_day))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_day_of_a_game")]

    operations = [migrations.RunPython(date_open_parts, migrations.RunPython.noop)]
