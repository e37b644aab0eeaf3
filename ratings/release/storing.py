"""Writing a computed month. The callers hold the transaction."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from operator import attrgetter
from typing import Any

import orjson
from django.db.models import Max
from django.utils.translation import gettext_noop

from federation.acts import Actor, account_of, audit
from federation.database.bulk import among, insert_rows, plain_rows
from federation.rulebooks.calculation.ranking import ListRow
from federation.rulebooks.months import label
from federation.rulebooks.terms import UNRATED, MonthResult
from players.models import Membership, Player
from ratings.models import Calculation, Correction, Edition, Entry, Period, Revision, Run
from ratings.release.digests import Digest, digest_of, seal
from ratings.release.ledger import Computed

NOTABLE = 20  # more than the home page shows, since some may be withheld
ENTRY_COLUMNS = ("position", "rank", "player_id", "rating", "change", "games", "k")
CALCULATION_COLUMNS = ("player_id", "report_id", "rating", "k", "games", "change", "lines", "notes")
WHOLE_ENTRY = ("edition_id", *ENTRY_COLUMNS, "club_id")
WHOLE_CALCULATION = ("run_id", "number", *CALCULATION_COLUMNS)
# player, rating before, rating after
Move = tuple[int, int | None, int | None]


def _json(value: object) -> str:
    return orjson.dumps(value).decode()  # A tenth of the standard encoder's time.


def calculation_rows(result: MonthResult) -> Iterator[tuple[Any, ...]]:
    for each in sorted(result.calculations, key=attrgetter("player")):  # In the order of their index.
        notes = _json(each.notes) if each.notes else ""
        yield each.player, each.report, each.rating, each.k, each.games, each.change, _json(each.lines), notes
    for player, month_notes in result.notes.items():
        yield player, None, None, None, 0, 0, "[]", _json(month_notes)


def stored_calculations(run: Run) -> list[tuple[Any, ...]]:
    return plain_rows(run.calculations.values_list(*CALCULATION_COLUMNS))


def stored_rows(edition: Edition) -> list[tuple[Any, ...]]:
    return plain_rows(edition.entries.order_by("position").values_list(*ENTRY_COLUMNS))


def store_run(period: Period, computed: Computed, rows: Iterable[tuple[Any, ...]] | None = None) -> Run:
    run = period.run = Run.objects.create(period=period, inputs=computed.inputs.to_json())
    period.save(update_fields=["run"])
    key, digest = run.pk, Digest()
    numbered = ((key, number, *row) for number, row in enumerate(rows or calculation_rows(computed.result)))
    insert_rows(Calculation, WHOLE_CALCULATION, digest.passing(numbered))
    run.digests = {"inputs": digest_of([(run.inputs,)]), "calculations": str(digest)}
    run.save(update_fields=["digests"])
    return run


def _titled_unrated(period: Period, computed: Computed) -> set[int]:
    titled = Player.objects.exclude(title="").values_list("pk", flat=True)
    unrated = {player for player in titled if not computed.after.get(player, UNRATED).rating}
    unlisted = Player.objects.filter(among("pk", unrated)).unlisted_on(period.list_date)
    return unrated - set(unlisted.values_list("pk", flat=True))


def _clubs(period: Period, computed: Computed) -> dict[int, int | None]:
    """By player. A revision keeps the clubs of the edition before it."""
    members = Membership.objects.on(period.list_date).values_list("player", "club")
    if period.edition is None:
        return dict(plain_rows(members))
    kept = dict(plain_rows(period.edition.entries.values_list("player", "club")))
    return kept | dict(plain_rows(members.filter(among("player", computed.after.keys() - kept.keys()))))


def store_edition(
    by: Actor, period: Period, run: Run, computed: Computed, rows: Iterable[ListRow] | None = None
) -> Edition:
    """`rows` saves ranking again."""
    clubs = _clubs(period, computed)
    number = 1 + (Edition.with_withdrawn.filter(period=period).aggregate(last=Max("number"))["last"] or 0)
    edition = Edition.objects.create(
        period=period, number=number, run=run, released_by=account_of(by), ranked=0, listed=0
    )
    digest = Digest()
    insert_rows(Entry, WHOLE_ENTRY, digest.passing(entry_rows(edition, rows or computed.rows(), clubs)))
    edition.digests = {"entries": str(digest)}
    edition.save()
    if computed.inputs.rules.of_list(period.month).lists_titled_unrated:
        edition.titled_unrated.set(_titled_unrated(period, computed))
    seal(edition)
    period.edition = edition
    period.save(update_fields=["edition"])
    return edition


def moves_between(old: Iterable[Sequence[Any]], new: Iterable[Sequence[Any]]) -> list[Move]:
    before, after = ({row[2]: row[3] for row in rows} for rows in (old, new))
    moved = {player for player, _rating in before.items() ^ after.items()}
    return [(player, before.get(player), after.get(player)) for player in sorted(moved)]


def store_revision(
    by: Actor,
    period: Period,
    run: Run,
    computed: Computed,
    rows: list[ListRow],
    corrections: list[Correction],
) -> Edition:
    """The next edition of a released list, with what it changes and why."""
    assert period.edition
    moves = moves_between(stored_rows(period.edition), rows)
    edition = store_edition(by, period, run, computed, rows)
    edition.corrections.set(corrections)
    insert_rows(
        Revision, ("edition_id", "player_id", "before", "after"), ((edition.pk, *move) for move in moves)
    )
    seal(edition)
    audit(by, gettext_noop("List revised"), edition, list=period.rating_list.code, month=label(period.month))
    return edition


def entry_rows(
    edition: Edition, rows: Iterable[ListRow], clubs: dict[int, int | None]
) -> Iterator[tuple[Any, ...]]:
    """Fills in the edition's own figures on the way, while the database is busy with the rows."""
    key, position, ranked, gains, newcomers = edition.pk, 0, 0, [], []
    for position, rank, player, rating, change, games, k in rows:
        yield key, position, rank, player, rating, change, games, k, clubs.get(player)
        if rank:
            ranked = position
            if games and change is None:  # An opening list has no changes either, but it counts no games.
                newcomers.append(position)
            elif games and change and change > 0:
                gains.append((-change, position))
    edition.listed, edition.ranked, edition.newcomers = position, ranked, newcomers[:NOTABLE]
    edition.gains = [position for _change, position in nsmallest(NOTABLE, gains)]
