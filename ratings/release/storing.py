"""Storing a computed month. The caller must have opened a transaction."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from operator import attrgetter
from typing import Any, NamedTuple

import orjson
from django.db.models import Max
from django.utils.translation import gettext_noop

from federation.acts import Actor, account_of, audit
from federation.database.bulk import among, insert_rows, plain_rows
from federation.rulebooks.calculation.ranking import InRow, ListRow
from federation.rulebooks.months import label
from federation.rulebooks.terms import UNRATED, MonthResult
from players.models import Membership, Player
from ratings.models import Calculation, Correction, Edition, Entry, Period, Revision, Run
from ratings.release.digests import Digest, digest_of, opening_digests, seal
from ratings.release.ledger import Computed
from tournaments.reports.entry_ratings import keep_entry_ratings

NOTABLE_ENTRIES_KEPT = 20  # more than the home page shows, since some may be withheld
ENTRY_COLUMNS = ("position", "rank", "player_id", "rating", "change", "games", "k")
CALCULATION_COLUMNS = ("player_id", "report_id", "rating", "k", "games", "change", "lines", "notes")
ALL_ENTRY_COLUMNS = ("edition_id", *ENTRY_COLUMNS, "club_id")
ALL_CALCULATION_COLUMNS = ("run_id", "number", *CALCULATION_COLUMNS)
CalculationRow = tuple[Any, ...]


class Move(NamedTuple):
    """A player whose rating differs between two versions of a list. None means that they are not on it."""

    player: int
    before: int | None
    after: int | None

    @property
    def distance(self) -> int:
        return abs((self.after or 0) - (self.before or 0))


def _json(value: object) -> str:
    return orjson.dumps(value).decode()  # A tenth of the standard encoder's time.


def calculation_rows(result: MonthResult) -> Iterator[CalculationRow]:
    for each in sorted(result.calculations, key=attrgetter("player")):  # Sorted like the table's primary key.
        notes = _json(each.notes) if each.notes else ""
        yield each.player, each.report, each.rating, each.k, each.games, each.change, _json(each.lines), notes
    for player, month_notes in result.notes.items():
        yield player, None, None, None, 0, 0, "[]", _json(month_notes)


def stored_calculations(run: Run) -> list[tuple[Any, ...]]:
    return plain_rows(run.calculations.values_list(*CALCULATION_COLUMNS))


def stored_rows(edition: Edition) -> list[tuple[Any, ...]]:
    return plain_rows(edition.entries.order_by("position").values_list(*ENTRY_COLUMNS))


def store_run(period: Period, computed: Computed, rows: Iterable[CalculationRow] | None = None) -> Run:
    run = period.run = Run.objects.create(period=period, inputs=computed.inputs.to_json())
    period.save(update_fields=["run"])
    keep_entry_ratings(computed.result.entry_ratings)
    key, digest = run.pk, Digest()
    numbered = ((key, number, *row) for number, row in enumerate(rows or calculation_rows(computed.result)))
    insert_rows(Calculation, ALL_CALCULATION_COLUMNS, digest.pass_through(numbered))
    run.digests = {"inputs": digest_of([(run.inputs,)]), "calculations": str(digest)}
    run.digests |= opening_digests(period, computed.after)
    run.save(update_fields=["digests"])
    return run


def _titled_unrated(period: Period, computed: Computed) -> set[int]:
    titled = Player.objects.exclude(title="").values_list("pk", flat=True)
    unrated = {player for player in titled if not computed.after.get(player, UNRATED).rating}
    unlisted = Player.objects.filter(among("pk", unrated)).unlisted_on(period.list_date)
    return unrated - set(unlisted.values_list("pk", flat=True))


def _clubs(period: Period, computed: Computed) -> dict[int, int | None]:
    """Each player's club. A later edition keeps the clubs of the edition before it."""
    members = Membership.objects.on(period.list_date).values_list("player", "club")
    if period.edition is None:
        return dict(plain_rows(members))
    kept = dict(plain_rows(period.edition.entries.values_list("player", "club")))
    return kept | dict(plain_rows(members.filter(among("player", computed.after.keys() - kept.keys()))))


def next_edition_number(period: Period) -> int:
    return 1 + (Edition.with_withdrawn.filter(period=period).aggregate(last=Max("number"))["last"] or 0)


def store_edition(
    by: Actor, period: Period, run: Run, computed: Computed, rows: Iterable[ListRow] | None = None
) -> Edition:
    """A caller that has already ranked the list can pass its `rows`."""
    clubs = _clubs(period, computed)
    number = next_edition_number(period)
    edition = Edition.objects.create(
        period=period, number=number, run=run, released_by=account_of(by), ranked=0, listed=0
    )
    digest = Digest()
    insert_rows(
        Entry, ALL_ENTRY_COLUMNS, digest.pass_through(entry_rows(edition, rows or computed.rows(), clubs))
    )
    edition.digests = {"entries": str(digest)}
    edition.save()
    if computed.inputs.rules.of_list(period.month).lists_titled_unrated:
        edition.titled_unrated.set(_titled_unrated(period, computed))
    seal(edition)
    period.edition = edition
    period.save(update_fields=["edition"])
    return edition


def ratings_by_player(rows: Iterable[Sequence[Any]]) -> dict[int, int]:
    return {row[InRow.PLAYER]: row[InRow.RATING] for row in rows}


def moves_between(old: Iterable[Sequence[Any]], new: Iterable[Sequence[Any]]) -> list[Move]:
    before, after = ratings_by_player(old), ratings_by_player(new)
    moved = {player for player, _rating in before.items() ^ after.items()}
    return [Move(player, before.get(player), after.get(player)) for player in sorted(moved)]


def store_revision(
    by: Actor,
    period: Period,
    run: Run,
    computed: Computed,
    rows: list[ListRow],
    moves: list[Move],
    corrections: list[Correction],
) -> Edition:
    """Store the next edition of a released list, with its revisions and the corrections behind them."""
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
    """Yield the rows of the entries table, and set the edition's counts, gains and newcomers at the end.

    Both are done in one pass, while the database is busy with the rows.
    """
    key, position, ranked, gains, newcomers = edition.pk, 0, 0, [], []
    for position, rank, player, rating, change, games, k in rows:
        yield key, position, rank, player, rating, change, games, k, clubs.get(player)
        if rank:
            ranked = position
            if games and change is None:  # An opening list has no changes either, but it counts no games.
                newcomers.append(position)
            elif games and change and change > 0:
                gains.append((-change, position))
    edition.listed, edition.ranked, edition.newcomers = position, ranked, newcomers[:NOTABLE_ENTRIES_KEPT]
    edition.gains = [position for _change, position in nsmallest(NOTABLE_ENTRIES_KEPT, gains)]
