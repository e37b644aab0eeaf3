"""Lists imported with --earlier were standings from before the opening list. They become past lists."""

import json
from collections import defaultdict
from datetime import date, timedelta
from hashlib import sha256
from typing import Any

from django.db import migrations

Figures = dict[int, Any]  # each player's rating and K


def to_past_lists(apps: Any, schema_editor: Any) -> None:
    for rating_list in apps.get_model("federation", "RatingList").objects.exclude(opening_month=None):
        standings = apps.get_model("players", "Standing").objects.filter(
            rating_list=rating_list, since__lt=rating_list.opening_month
        )
        stored: dict[date, Figures] = defaultdict(dict)
        for month, player, rating, k in standings.values_list("since", "player", "rating", "k"):
            if rating:
                stored[month][player] = [rating, k]
        merges = list(apps.get_model("ratings", "Merge").objects.order_by("-pk"))
        as_imported = {month: unswapped(figures, merges, rating_list) for month, figures in stored.items()}
        for month, figures in as_imported.items():
            store(apps, rating_list, month, figures)
        if stored:
            keep_what_merged_players_started_from(apps, rating_list, merges, stored, as_imported)
        standings.delete()


def unswapped(figures: Figures, merges: list[Any], rating_list: Any) -> Figures:
    """A merge exchanged the two players' earlier ratings. A past list keeps each with their own."""
    figures = dict(figures)
    for merge in merges:
        if rating_list.pk in merge.swapped:
            kept, duplicate = merge.kept_id, merge.duplicate_id
            figures[kept], figures[duplicate] = figures.get(duplicate), figures.get(kept)
    return {player: each for player, each in figures.items() if each}


def store(apps: Any, rating_list: Any, month: date, figures: Figures) -> None:
    rows, rank, above = [], 0, 0
    in_order = sorted(figures.items(), key=lambda item: (-item[1][0], item[0]))
    for position, (player, (rating, k)) in enumerate(in_order, 1):
        if rating != above:
            rank, above = position, rating
        rows.append((position, rank, player, rating, k, None, None, ""))
    digest = sha256(json.dumps(rows, separators=(",", ":"))[1:-1].encode() + b",").hexdigest()
    past_list = apps.get_model("players", "PastList").objects.create(
        rating_list=rating_list, month=month, is_published=False, listed=len(rows), digest=digest
    )
    entry = apps.get_model("players", "PastEntry")
    columns = ("position", "rank", "player_id", "rating", "start_k", "k", "games", "club")
    entries = (entry(past_list=past_list, **dict(zip(columns, row, strict=True))) for row in rows)
    entry.objects.bulk_create(entries, batch_size=1000)


def keep_what_merged_players_started_from(
    apps: Any,
    rating_list: Any,
    merges: list[Any],
    stored: dict[date, Figures],
    as_imported: dict[date, Figures],
) -> None:
    """A kept player now takes a duplicate's past rating only if they have none. Released lists stay."""
    duplicates = defaultdict(list)
    for merge in merges:
        duplicates[merge.kept_id].append(merge.duplicate_id)
    lines = apps.get_model("tournaments", "Participant").objects.filter(
        report__event__rating_list=rating_list,
        report__month__isnull=False,
        report__first_day__lt=rating_list.opening_month + timedelta(days=31),
        player__merges__isnull=False,
    )
    for rated_in, day, kept in lines.values_list("report__month", "report__first_day", "player").distinct():
        # The list in force is that of the first day's month or of the month before, as the rulebook has it.
        for month in (day.replace(day=1), (day.replace(day=1) - timedelta(days=1)).replace(day=1)):
            listed = max((each for each in stored if each <= month), default=min(stored))
            now = [as_imported[listed].get(key) for key in (kept, *sorted(duplicates[kept], reverse=True))]
            then = stored[listed].get(kept)
            if month < rating_list.opening_month and then != next(filter(None, now), None):
                used, _is_new = apps.get_model("players", "UsedStartList").objects.get_or_create(
                    rating_list=rating_list, rated_in=rated_in, month=month, defaults={"ratings": {}}
                )
                used.ratings[str(kept)] = then
                used.ratings |= {} if then else dict.fromkeys(map(str, duplicates[kept]))
                used.save()


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0007_past_lists"),
        ("ratings", "0015_kinds_of_import_corrections"),
        ("tournaments", "0010_plainer_labels"),
    ]

    operations = [migrations.RunPython(to_past_lists, migrations.RunPython.noop)]
