"""Writing a computed month. The callers hold the transaction."""

import json
from collections.abc import Iterator
from heapq import nsmallest
from typing import Any

from federation.acts import Actor
from federation.database import insert_rows
from federation.rulebooks.ranking import Row
from federation.rulebooks.terms import UNRATED, MonthResult
from players.models import Membership, Player
from ratings.ledger import Computed
from ratings.models import Calculation, Edition, Entry, Period, Run

NOTABLE = 20  # more than the home page shows, since some may be withheld
ENTRY_COLUMNS = ("position", "rank", "player_id", "rating", "change", "games", "k")
CALCULATION_COLUMNS = ("player_id", "report_id", "rating", "k", "games", "change", "lines", "notes")

_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def calculation_rows(result: MonthResult) -> Iterator[tuple[Any, ...]]:
    for each in result.calculations:
        notes = _json(each.notes) if each.notes else ""
        yield each.player, each.report, each.rating, each.k, each.games, each.change, _json(each.lines), notes
    for player, month_notes in result.notes.items():
        yield player, None, None, None, 0, 0, "[]", _json(month_notes)


def stored_calculations(run: Run) -> set[tuple[Any, ...]]:
    return set(run.calculations.values_list(*CALCULATION_COLUMNS).iterator(20_000))


def stored_rows(edition: Edition) -> list[tuple[Any, ...]]:
    return list(edition.entries.order_by("position").values_list(*ENTRY_COLUMNS).iterator(20_000))


def store_run(period: Period, computed: Computed) -> Run:
    run = period.run = Run.objects.create(period=period, inputs=computed.inputs.to_json())
    period.save(update_fields=["run"])
    rows = ((run.pk, *row) for row in calculation_rows(computed.result))
    insert_rows(Calculation, ("run_id", *CALCULATION_COLUMNS), rows)
    return run


def _biggest_gains(rows: list[Row]) -> list[int]:
    gains = (
        (-change, position) for position, rank, _, _, change, games, _ in rows if rank and games and change
    )
    return [position for negated, position in nsmallest(NOTABLE, gains) if negated < 0]


def _best_newcomers(rows: list[Row]) -> list[int]:
    """An opening list has no changes either, but it counts no games."""
    return [position for position, rank, _, _, change, games, _ in rows if rank and games and change is None][
        :NOTABLE
    ]


def _titled_unrated(period: Period, computed: Computed) -> set[int]:
    titled = Player.objects.exclude(title="")
    listed = set(titled.values_list("pk", flat=True))
    listed -= set(titled.unlisted_on(period.list_date).values_list("pk", flat=True))
    return {player for player in listed if not computed.after.get(player, UNRATED).rating}


def store_edition(by: Actor, period: Period, run: Run, computed: Computed) -> Edition:
    clubs = dict(Membership.objects.on(period.list_date).values_list("player", "club").iterator(20_000))
    if period.edition:
        clubs.update(period.edition.entries.values_list("player", "club").iterator(20_000))
    rows = list(computed.rows())
    edition = period.edition = Edition.objects.create(
        period=period,
        number=period.edition.number + 1 if period.edition else 1,
        run=run,
        released_by=by,
        ranked=sum(row[1] is not None for row in rows),
        listed=len(rows),
        gains=_biggest_gains(rows),
        newcomers=_best_newcomers(rows),
    )
    if computed.inputs.rules.of_list(period.month).lists_titled_unrated:
        edition.titled_unrated.set(_titled_unrated(period, computed))
    period.save(update_fields=["edition"])
    entries = ((edition.pk, *row, clubs.get(row[2])) for row in rows)
    insert_rows(Entry, ("edition_id", *ENTRY_COLUMNS, "club_id"), entries)
    return edition
