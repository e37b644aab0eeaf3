"""The tables that a database has, which may be older than the models of this release."""

from django.db import connection
from django.db.migrations.exceptions import IrreversibleError
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils.translation import gettext as _

from federation.acts import ActError

Key = tuple[str, str]  # A migration's app and name.
NOT_BACKED_UP = {"sessions.Session", "federation.Job", "federation.Sending"}


class Schema:
    """The known and the applied migrations, as they are when the object is created."""

    def __init__(self) -> None:
        self.executor = MigrationExecutor(connection)
        loader = self.executor.loader
        self.known: set[Key] = set(loader.graph.nodes)
        # Django still lists the migrations of an app that a release has removed. Ignore those.
        self.applied: set[Key] = {
            (app, name) for app, name in loader.applied_migrations if app in loader.migrated_apps
        }
        if unknown := self.applied - self.known:
            text = _("A newer release has changed this database (%(migration)s). Install that release.")
            raise ActError(text % {"migration": ".".join(min(unknown))})

    def tables(self) -> dict[str, type[Model]]:
        """The models that a backup holds, by table name, as the applied migrations define them."""
        if not self.applied:
            return {}
        state = self.executor.loader.graph.make_state(sorted(self.applied))
        return {
            model._meta.db_table: model
            for model in state.apps.get_models(include_auto_created=True)
            if model._meta.managed and not model._meta.proxy and model._meta.label not in NOT_BACKED_UP
        }


def migrate_to(wanted: set[Key]) -> None:
    """Apply exactly these migrations, undoing any others."""
    schema = Schema()
    plan = schema.executor.migration_plan(schema.executor.loader.graph.leaf_nodes(), clean_start=True)
    steps = {(step.app_label, step.name): step for step, _backwards in plan}
    undo = [(step, True) for key, step in reversed(steps.items()) if key in schema.applied - wanted]
    apply = [(step, False) for key, step in steps.items() if key in wanted - schema.applied]
    try:
        MigrationExecutor(connection).migrate([], plan=undo)
    except IrreversibleError as error:
        raise ActError(_("This backup needs a database that has no tables yet.")) from error
    MigrationExecutor(connection).migrate([], plan=apply)
