"""Release 0.1.0 forwarded every event under `fide-2014`, and kept only the day. Those events get the mark."""

from datetime import date, timedelta

from django.apps.registry import Apps
from django.db import migrations

CLOSES_BEFORE = timedelta(days=3)


def first_list_open_on(day: date) -> date:
    month = day.replace(day=1)
    while month - CLOSES_BEFORE < day:
        month = (month + timedelta(days=31)).replace(day=1)
    return month


def mark_events(apps: Apps, schema_editor: object) -> None:
    events, reports = (apps.get_model("tournaments", name).objects for name in ("Event", "Report"))
    for rating_list in apps.get_model("federation", "RatingList").objects.all():
        own = events.filter(rating_list=rating_list, elsewhere=False).exclude(registered_on=None)
        own = own.exclude(category="declared_unrated")
        own.update(fide_rated=rating_list.rulebook == "fide-2014")
        for each in sorted(rating_list.resolutions, key=lambda each: each["since"]):
            own.filter(first_day__gte=each["since"]).update(fide_rated=each["rulebook"] == "fide-2014")
    forwarded = reports.exclude(forwarded_on=None)
    events.filter(pk__in=forwarded.values("event")).update(fide_rated=True)
    last_list = apps.get_model("players", "RecognisedList").objects.order_by("pk").last()
    for key, day in forwarded.order_by("forwarded_on", "pk").values_list("pk", "forwarded_on"):
        apps.get_model("tournaments", "Forwarding").objects.create(
            report_id=key,
            forwarded_on=day,
            month=first_list_open_on(day),
            checked_up_to=last_list.pk if last_list else 0,
        )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0012_fide_desk")]

    operations = [migrations.RunPython(mark_events, migrations.RunPython.noop)]
