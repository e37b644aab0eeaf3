"""What cannot be recomputed gets a digest when it is released: a superseded edition, a club, a revision.

The stored digests hold for ever, so neither these rows' columns nor their order may change.
"""

from collections.abc import Iterable, Iterator
from datetime import UTC
from hashlib import sha256
from typing import Any

import orjson

from federation.database.bulk import in_batches
from ratings.models import Edition

Rows = Iterable[tuple[Any, ...]]


class Digest:
    def __init__(self) -> None:
        self.hash = sha256()

    def passing(self, rows: Rows) -> Iterator[tuple[Any, ...]]:
        """The same rows, so that they are taken in on their way to the database."""
        for batch in in_batches(rows):
            self.hash.update(orjson.dumps(batch)[1:-1] + b",")
            yield from batch

    def __str__(self) -> str:
        return self.hash.hexdigest()


def digest_of(rows: Rows) -> str:
    digest = Digest()
    for _row in digest.passing(rows):
        pass
    return str(digest)


def small_parts(edition: Edition) -> dict[str, str]:
    """All but its entries."""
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


def seal(edition: Edition) -> None:
    edition.digests |= small_parts(edition)
    edition.save(update_fields=["digests"])
