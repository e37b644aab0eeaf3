"""The trail tells the office, a visitor and the holder of a link apart, and lets erasure blank a title."""

from importlib import import_module

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.base import BaseDatabaseWrapper

first_seal = import_module("federation.migrations.0002_seal_audit_trail")
unseal = first_seal.unseal_audit_trail

# What release 0.1.0 recorded with no account. A password link came from the console or the public form.
BY_A_VISITOR = ("Complaint or request filed", "Event elsewhere announced")
BY_A_LINK = ("Address confirmed", "Complaint or request withdrawn", "Decision appealed", "Refusal appealed")
BY_A_LINK_ELSEWHERE = ("Players identified", "Report sent")


def seal(database: BaseDatabaseWrapper) -> None:
    """As the first seal, but one title at a time may become "…" in an entry about an event.

    SQLite loses triggers when a migration rebuilds their table: such a migration must seal it again.
    """
    first_seal.seal_audit_trail(database)
    is_postgresql, table = database.vendor == "postgresql", "federation_auditentry"
    same = "IS NOT DISTINCT FROM" if is_postgresql else "IS"
    blanked = (
        """jsonb_set({}, '{{{}}}', '"…"', false)""" if is_postgresql else "json_replace({}, '$.{}', '…')"
    )
    conditions = ["OLD.subject LIKE 'event %'"]
    conditions += [
        f'NEW."{name}" {same} OLD."{name}"' for name in ("id", "at", "by_id", "kind", "act", "subject")
    ]
    for name in ("before", "after"):
        old = f'OLD."{name}"'
        allowed = [old, *(blanked.format(old, title) for title in ("name", "festival"))]
        conditions.append(f"""NEW."{name}" IN ({", ".join(allowed)})""")
    update = f"CREATE TRIGGER audit_no_update BEFORE UPDATE ON {table} FOR EACH ROW WHEN (NOT ({' AND '.join(conditions)}))"
    if is_postgresql:
        refuse = "EXECUTE FUNCTION audit_refuse()"
        statements = [
            f"DROP TRIGGER audit_no_change ON {table}",
            f"CREATE TRIGGER audit_no_delete BEFORE DELETE ON {table} FOR EACH ROW {refuse}",
            f"{update} {refuse}",
        ]
    else:
        refuse = "BEGIN SELECT RAISE(ABORT, 'The audit trail cannot be changed.'); END"
        statements = ["DROP TRIGGER audit_no_update", f"{update} {refuse}"]
    with database.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def tell_who_acted(apps: Apps, schema_editor: object) -> None:
    trail = apps.get_model("federation", "AuditEntry").objects
    trail.exclude(by=None).update(kind="official")
    others = trail.filter(by=None)
    others.exclude(act="Password link issued").update(kind="system")
    others.filter(act__in=BY_A_VISITOR).update(kind="visitor")
    others.filter(act__in=BY_A_LINK).update(kind="link")
    for key in (
        apps.get_model("tournaments", "Event").objects.filter(elsewhere=True).values_list("pk", flat=True)
    ):
        others.filter(subject=f"event {key}", act="Event registered").update(kind="visitor")
        reports = (
            apps.get_model("tournaments", "Report").objects.filter(event=key).values_list("pk", flat=True)
        )
        others.filter(subject__in=[f"report {each}" for each in reports], act__in=BY_A_LINK_ELSEWHERE).update(
            kind="link"
        )


class Migration(migrations.Migration):
    dependencies = [("federation", "0003_what_mail_announces"), ("tournaments", "0001_initial")]

    operations = [
        migrations.RunPython(
            lambda apps, editor: unseal(editor.connection),
            lambda apps, editor: first_seal.seal_audit_trail(editor.connection),
        ),
        migrations.AddField(
            model_name="auditentry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("official", "An official"),
                    ("system", "The office"),
                    ("visitor", "A visitor"),
                    ("link", "The holder of a private link"),
                    ("", "Not recorded"),
                ],
                default="",
                max_length=8,
                verbose_name="who",
            ),
        ),
        migrations.RunPython(tell_who_acted, migrations.RunPython.noop),
        migrations.RunPython(
            lambda apps, editor: seal(editor.connection), lambda apps, editor: unseal(editor.connection)
        ),
    ]
