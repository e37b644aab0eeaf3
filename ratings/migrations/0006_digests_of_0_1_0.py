"""The editions and runs of release 0.1.0 get their digests, as they stand today."""

from collections.abc import Iterable
from datetime import UTC
from hashlib import sha256
from typing import Any

import orjson
from django.apps.registry import Apps
from django.db import migrations

ENTRY = ("edition_id", "position", "rank", "player_id", "rating", "change", "games", "k", "club_id")
CALCULATION = (
    "run_id",
    "number",
    "player_id",
    "report_id",
    "rating",
    "k",
    "games",
    "change",
    "lines",
    "notes",
)


def digest_of(rows: Iterable[Any]) -> str:
    digest = sha256()
    for row in rows:
        digest.update(orjson.dumps(row) + b",")
    return digest.hexdigest()


def add_digests(apps: Apps, schema_editor: object) -> None:
    runs, editions = (apps.get_model("ratings", name).objects for name in ("Run", "Edition"))
    for run in runs.iterator(1):
        calculations = run.calculations.order_by("number").values_list(*CALCULATION).iterator(20_000)
        runs.filter(pk=run.pk).update(
            digests={"inputs": digest_of([[run.inputs]]), "calculations": digest_of(calculations)}
        )
    for each in editions.all():
        parts = {
            "entries": each.entries.order_by("position").values_list(*ENTRY).iterator(20_000),
            "release": [
                [each.period_id, each.number, each.run_id, each.released_at.astimezone(UTC).isoformat()]
            ],
            "counts": [[each.ranked, each.listed]],
            "notable": [[each.gains, each.newcomers]],
            "titled": each.titled_unrated.order_by("pk").values_list("pk"),
            "revisions": each.revisions.order_by("player_id", "pk").values_list("player", "before", "after"),
            "corrections": each.corrections.order_by("pk").values_list("pk", "kind", "event"),
        }
        editions.filter(pk=each.pk).update(digests={name: digest_of(rows) for name, rows in parts.items()})


class Migration(migrations.Migration):
    dependencies = [("ratings", "0005_digests")]

    operations = [migrations.RunPython(add_digests, migrations.RunPython.noop)]
