"""What the officer looks at before a release: the next list's notable rows."""

import heapq
from typing import Any

from federation.rulebooks.months import add_months
from federation.rulebooks.terms import UNRATED
from ratings.ledger import Computed

SHOWN = 10


def summarise(computed: Computed) -> dict[str, Any]:
    """Plain values, so that the monthly job can store them. A row is (player, rating, change)."""
    month = computed.month
    previous = add_months(month, -1)
    was_active_since = computed.inputs.rules.of_list(previous).active_since(previous)
    groups: dict[str, list[tuple[int, int | None, int | None]]]
    groups = {name: [] for name in ("gains", "losses", "first", "returning", "leaving")}
    ranked = 0
    for _position, rank, player, rating, change, _games, _k in computed.rows():
        was_active = (computed.before.get(player, UNRATED).last_active or previous.min) >= was_active_since
        ranked += rank is not None
        if change is None:
            groups["first"].append((player, rating, None))
            continue
        if change:
            groups["gains" if change > 0 else "losses"].append((player, rating, change))
        if was_active != (rank is not None):
            groups["leaving" if was_active else "returning"].append((player, rating, change))
    groups["leaving"] += [
        (player, None, None)
        for player, standing in computed.result.changed.items()
        if not standing.rating and computed.before.get(player, UNRATED).rating
    ]
    return {
        "ranked": ranked,
        "reports": len(computed.inputs.reports),
        "counts": {name: len(rows) for name, rows in groups.items()},
        "rows": {
            name: heapq.nlargest(SHOWN, rows, key=lambda row: (abs(row[2] or 0), row[1] or 0))
            for name, rows in groups.items()
        },
    }
