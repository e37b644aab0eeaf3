"""Each opening list's run gets the digest of its rated standings, as they stand today."""

from hashlib import sha256

import orjson
from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, Q

STANDING = ("player_id", "rating", "k", "total_games", "peak", "last_active")


def add_digests(apps: Apps, schema_editor: object) -> None:
    openings = apps.get_model("ratings", "Period").objects.filter(month=F("rating_list__opening_month"))
    for run in apps.get_model("ratings", "Run").objects.filter(pk__in=openings.values("run")):
        period = run.period
        standings = apps.get_model("players", "Standing").objects.filter(
            Q(until=None) | Q(until__gt=period.month),
            since__lte=period.month,
            rating_list=period.rating_list_id,
            rating__isnull=False,
        )
        digest = sha256()
        for row in standings.order_by("player_id").values_list(*STANDING).iterator(20_000):
            digest.update(orjson.dumps(row) + b",")
        run.digests["standings"] = digest.hexdigest()
        run.save(update_fields=["digests"])


class Migration(migrations.Migration):
    dependencies = [("ratings", "0011_jobs")]

    operations = [migrations.RunPython(add_digests, migrations.RunPython.noop)]
