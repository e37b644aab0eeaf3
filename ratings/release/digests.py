"""Digests that protect what `verify` cannot recompute, such as superseded editions, clubs and revisions.

Stored digests must stay valid for ever, so neither the columns of these rows nor their order may change.
"""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC
from hashlib import sha256
from typing import Any

import orjson

from federation.database.bulk import in_batches
from federation.rulebooks.terms import Standing
from ratings.models import Edition, Period

Rows = Iterable[tuple[Any, ...]]


class Digest:
    def __init__(self) -> None:
        self.hash = sha256()

    def pass_through(self, rows: Rows) -> Iterator[tuple[Any, ...]]:
        """Yield the rows unchanged, and add them to the digest on their way to the database."""
        for batch in in_batches(rows):
            # Without the outer brackets, the digest does not depend on the size of a batch.
            self.hash.update(orjson.dumps(batch)[1:-1] + b",")
            yield from batch

    def __str__(self) -> str:
        return self.hash.hexdigest()


def digest_of(rows: Rows) -> str:
    digest = Digest()
    for _row in digest.pass_through(rows):
        pass
    return str(digest)


def digests_except_entries(edition: Edition) -> dict[str, str]:
    """The digest of each part of an edition, except its entries."""
    released_at = edition.released_at.astimezone(UTC).isoformat()
    parts: dict[str, Rows] = {
        "release": [(edition.period_id, edition.number, edition.run_id, released_at)],
        "counts": [(edition.ranked, edition.listed)],
        "notable": [(edition.gains, edition.newcomers)],
        "titled": edition.titled_unrated.order_by("pk").values_list("pk"),
        "revisions": edition.revisions.order_by("player_id", "pk").values_list("player", "before", "after"),
        "corrections": edition.corrections.order_by("pk").values_list("pk", "kind", "event"),
    }
    return {name: digest_of(rows) for name, rows in parts.items()}


def opening_digests(period: Period, standings: Mapping[int, Standing]) -> dict[str, str]:
    """What a run also keeps if it is the opening list's. Pools are left out, as they change with no run."""
    if period.month != period.rating_list.opening_month:
        return {}
    rows = (
        (player, each.rating, each.k, each.total_games, each.peak, each.last_active)
        for player in sorted(standings)
        if (each := standings[player]).rating
    )
    return {"standings": digest_of(rows)}


def seal(edition: Edition) -> None:
    edition.digests |= digests_except_entries(edition)
    edition.save(update_fields=["digests"])
