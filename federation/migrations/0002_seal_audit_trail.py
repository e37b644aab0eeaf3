from django.db import migrations
from django.db.backends.base.base import BaseDatabaseWrapper


def seal_audit_trail(database: BaseDatabaseWrapper) -> None:
    """Make the database refuse to change or remove an audit entry.

    SQLite loses triggers when a migration rebuilds their table: such a migration must seal it again.
    """
    table, cause = "federation_auditentry", "'The audit trail cannot be changed.'"
    if database.vendor == "postgresql":
        refuse = "EXECUTE FUNCTION audit_refuse()"
        statements = [
            "CREATE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = {cause}; END $$",
            f"CREATE TRIGGER audit_no_change BEFORE UPDATE OR DELETE ON {table} FOR EACH ROW {refuse}",
            f"CREATE TRIGGER audit_no_truncate BEFORE TRUNCATE ON {table} {refuse}",
        ]
    else:
        refuse = f"BEGIN SELECT RAISE(ABORT, {cause}); END"
        statements = [
            f"CREATE TRIGGER audit_no_update BEFORE UPDATE ON {table} {refuse}",
            f"CREATE TRIGGER audit_no_delete BEFORE DELETE ON {table} {refuse}",
            # INSERT OR REPLACE removes a row without firing the trigger above.
            f"CREATE TRIGGER audit_no_replace BEFORE INSERT ON {table} "
            f"WHEN EXISTS (SELECT 1 FROM {table} WHERE id = NEW.id) {refuse}",
        ]
    with database.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def unseal_audit_trail(database: BaseDatabaseWrapper) -> None:
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute("DROP FUNCTION audit_refuse() CASCADE")
        else:
            for name in ("update", "delete", "replace"):
                cursor.execute(f"DROP TRIGGER audit_no_{name}")


class Migration(migrations.Migration):
    dependencies = [("federation", "0001_initial")]

    operations = [
        migrations.RunPython(
            lambda apps, editor: seal_audit_trail(editor.connection),
            lambda apps, editor: unseal_audit_trail(editor.connection),
        )
    ]
