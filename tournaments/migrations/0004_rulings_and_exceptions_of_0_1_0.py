"""Release 0.1.0 kept a ruling in one version of a report, and an exception without its figures."""

from datetime import date
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

CLOCK_CHECKS = ("minutes", "first_control", "play_in_a_day", "equal_clocks")
NEW_VERSION = ("Report uploaded", "Report begun by hand", "Report reopened")


def _key(entry: Any) -> int:
    return int(entry.subject.split()[1])


def keep_rulings(apps: Apps, schema_editor: object) -> None:
    """The last ruling on each part stands. A later note has overwritten its reason."""
    reports, rulings = (apps.get_model("tournaments", name).objects for name in ("Report", "Ruling"))
    trail = apps.get_model("federation", "AuditEntry").objects
    last = {}
    for entry in trail.filter(act="Games left out", subject__startswith="report ").order_by("pk"):
        report = reports.get(pk=_key(entry))
        last[report.event_id, report.part] = report, entry
    for report, entry in last.values():
        notes = trail.filter(subject=entry.subject, act__in=["Report returned", "Report withdrawn"])
        values = {
            "event": report.event,
            "reason": "" if notes.exists() else report.note,
            "granted_on": entry.at.date(),
        }
        for game in [*report.games.filter(left_out=True), *([None] if report.late_games_count else [])]:
            rulings.create(game=game, **values)


def keep_exceptions(apps: Apps, schema_editor: object) -> None:
    """One to a check of the clock covers the clock that the event had when it was granted."""
    trail = apps.get_model("federation", "AuditEntry").objects.order_by("pk")
    for exception in apps.get_model("tournaments", "GrantedException").objects.select_related("event"):
        reports = exception.event.reports.order_by("version")
        granted = trail.filter(subject=f"grantedexception {exception.pk}").last()
        if exception.check_name in CLOCK_CHECKS:
            subjects = [f"report {key}" for key in reports.values_list("pk", flat=True)]
            later = trail.filter(
                subject__in=subjects, act__in=NEW_VERSION, pk__gt=granted.pk if granted else 0
            )
            then = reports.exclude(pk__in=[_key(entry) for entry in later]).last() or exception.event
            exception.figures = {"clock": then.clock}
        exception.granted_on = granted.at.date() if granted else None
        exception.save()
        exception.reports.set(reports.filter(state="approved"))


def find_unrated_figures(apps: Apps, schema_editor: object) -> None:
    guests = apps.get_model("tournaments", "Participant").objects.filter(
        is_guest=True, guest_rating__in=[999, 1399], report__state="approved"
    )
    for guest in guests.exclude(recognised=[]):
        rating, source, month = guest.recognised
        figure = 1399 if date.fromisoformat(month) >= date(2024, 3, 1) else 999
        if source == "FSI" and guest.guest_rating == rating == figure:
            apps.get_model("tournaments", "Report").objects.filter(pk=guest.report_id).update(
                used_unrated_marker=True
            )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_rulings_and_exceptions")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (keep_rulings, keep_exceptions, find_unrated_figures)
    ]
